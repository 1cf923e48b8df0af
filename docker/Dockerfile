# Build from the repository's root: docker build -f docker/Dockerfile -t plagweb .
FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv && python -m venv /opt/plagweb
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY detection detection
COPY plagweb plagweb
COPY templates templates
COPY static static
RUN uv pip install --no-cache --compile-bytecode --python /opt/plagweb/bin/python \
    --constraint constraints.txt '.[s3]'

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-eng tesseract-ocr-ara fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home plagweb \
    && install -d -o plagweb -m 700 /data /files /backups /cache
COPY --from=build /opt/plagweb /opt/plagweb
ENV PATH=/opt/plagweb/bin:$PATH PLAGWEB_CACHE_DIR=/cache PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/plagweb
# This makes a secret key too, which must not end up in the image.
RUN PLAGWEB_DATA_DIR=/tmp/build plagweb prepare && rm -r /tmp/build
ENV PLAGWEB_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["plagweb"]
CMD ["serve", "--host", "0.0.0.0"]
