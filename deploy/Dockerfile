# From the top of the repository: docker build -f deploy/Dockerfile .

FROM python:3.13-slim-trixie AS build
COPY . /source
RUN python -m venv /opt/melestra \
    && /opt/melestra/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim-trixie
# pg_dump, for `melestra backup`.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system melestra \
    && install -d -o melestra -m 700 /data
COPY --from=build /opt/melestra /opt/melestra
ENV PATH=/opt/melestra/bin:$PATH MELESTRA_DATA_DIR=/data MELESTRA_CACHE_DIR=/data/cache
USER melestra
# So that `melestra backup site.sql.gz` has somewhere to write.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["melestra", "serve", "--host", "0.0.0.0", "--workers", "2"]
