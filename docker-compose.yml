# Settings belong in a file named .env beside this one, so that every `docker compose up` has them.
services:
  server:
    build: .
    restart: unless-stopped
    ports:
      - "${BC_PORT:-7666}:7666"
      # - "${BC_SSH_PORT}:${BC_SSH_PORT}"
    environment:
      BC_MAP: ${BC_MAP:-}
      BC_RULES: ${BC_RULES:-}
      BC_PASSWORD: ${BC_PASSWORD:-}
      BC_SEED: ${BC_SEED:-}
      BC_PLAYERS: ${BC_PLAYERS:-}
      BC_BOTS: ${BC_BOTS:-}
      BC_TURN_TIMER: ${BC_TURN_TIMER:-}
      BC_WAIT_FOR_ABSENT: ${BC_WAIT_FOR_ABSENT:-}
      BC_NOTIFY: ${BC_NOTIFY:-}
      BC_ROOMS: ${BC_ROOMS:-}
      BC_MAX_SAVED_ROOMS: ${BC_MAX_SAVED_ROOMS:-}
      BC_TLS_CERT: ${BC_TLS_CERT:-}
      BC_TLS_KEY: ${BC_TLS_KEY:-}
      BC_SSH_PORT: ${BC_SSH_PORT:-}
      BC_MAX_CONNECTIONS: ${BC_MAX_CONNECTIONS:-}
      BC_MAX_PER_ADDRESS: ${BC_MAX_PER_ADDRESS:-}
      BC_MAX_BROWSERS: ${BC_MAX_BROWSERS:-}
      BC_PUBLIC_URL: ${BC_PUBLIC_URL:-}
      BC_PRIVATE: ${BC_PRIVATE:-}
      BC_NO_PASSWORD: ${BC_NO_PASSWORD:-}
      BC_WEB_KEY: ${BC_WEB_KEY:-}
      BC_NO_WEB: ${BC_NO_WEB:-}
      BC_TRUSTED_PROXY: ${BC_TRUSTED_PROXY:-}
    volumes:
      - saves:/data
      # - ./config:/config:ro
    read_only: true
    cap_drop:
      - ALL

volumes:
  saves:
