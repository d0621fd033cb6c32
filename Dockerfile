FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir "/source[ssh,notify]" \
    && rm -r /source \
    && useradd --uid 10001 --create-home vampire \
    && install -d -o vampire /data

USER vampire
ENV BC_DATA_DIR=/data
VOLUME /data
EXPOSE 7666
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python", "-m", "bc_server.cli.health"]
ENTRYPOINT ["bc-server"]
