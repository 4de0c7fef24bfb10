# The site and its Postgres, for nginx on the host to forward to. Settings go in deploy/.env.
name: melestra

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    env_file: .env
    environment:
      DATABASE_URL: postgres://melestra@database/melestra
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in deploy/.env}
      # The host reaches a container from one of Docker's own networks.
      MELESTRA_PROXIES: 172.16.0.0/12,192.168.0.0/16
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - site:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: melestra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Over TCP, since the image first runs a passing server on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=melestra]
      interval: 3s
      retries: 40
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  site:
  database:
