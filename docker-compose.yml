services:
  server:
    build: .
    restart: unless-stopped
    ports:
      - "7666:7666"
    environment:
      BC_MAP: ${BC_MAP:-city}
      BC_RULES: ${BC_RULES:-classic}
      BC_PASSWORD: ${BC_PASSWORD:-}
    volumes:
      - saves:/data
    read_only: true
    cap_drop:
      - ALL

volumes:
  saves:
