# From the project's root: docker build -f deploy/Dockerfile -t hanoi-challenge .
FROM python:3.11-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint requirements/dev.txt ".[postgres,redis]" \
    && useradd --system hanoi && install -d -o hanoi -m 700 /data
USER hanoi
WORKDIR /data
ENV HANOI_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["hanoi", "serve", "--host", "0.0.0.0"]
