# The site and its Postgres, for nginx on the host to forward to. Settings go in deploy/site.env.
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
    # A later file outranks an earlier one, and `environment` outranks them all.
    env_file: &settings
      - path: defaults.env
      - {path: .env, required: false}
      # Raw, or Compose would read a $ in a password as the start of a variable.
      - {path: site.env, required: false, format: raw}
    environment:
      DATABASE_URL: postgres://melestra@database/melestra
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - site:/data

  database:
    image: postgres:17
    restart: unless-stopped
    env_file: *settings
    environment:
      POSTGRES_USER: melestra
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
