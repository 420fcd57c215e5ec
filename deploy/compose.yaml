# All six services on one machine, with the page at http://127.0.0.1:8000:
#   docker compose -f deploy/compose.yaml up --build
# MODEL names another model. Only the gateway's port is published, and only on loopback.
name: sayso

x-service: &service
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:9464/readyz')"]
    interval: 10s
    start_period: 30m

x-build: &build
  context: ..
  dockerfile: deploy/images/Dockerfile

services:
  translation:
    <<: *service
    build: {<<: *build, args: {EXTRA: translation}}
    command: serve translation --host=0.0.0.0 --metrics-port=9464 --model=${MODEL:-openai/whisper-medium}
    volumes: ["models:/models"]
  ilm:
    <<: *service
    build: {<<: *build, args: {EXTRA: ilm}}
    command: serve ilm --host=0.0.0.0 --metrics-port=9464 --model=${MODEL:-openai/whisper-medium}
    volumes: ["models:/models"]
  attribution:
    <<: *service
    build: {<<: *build, args: {EXTRA: attribution}}
    command: serve attribution --host=0.0.0.0 --metrics-port=9464 --model=${MODEL:-openai/whisper-medium}
    volumes: ["models:/models"]
  prevalence:
    <<: *service
    build: {<<: *build, args: {EXTRA: prevalence}}
    command: serve prevalence --host=0.0.0.0 --metrics-port=9464
    volumes: ["corpora:/corpora"]
  grammar:
    <<: *service
    build: {<<: *build, args: {EXTRA: grammar}}
    command: serve grammar --host=0.0.0.0 --metrics-port=9464
  gateway:
    <<: *service
    build: {<<: *build, args: {EXTRA: gateway}}
    command: >-
      serve gateway --host=0.0.0.0 --metrics-port=9464 --http-port=8000
      --server=translation=translation:50051 --server=ilm=ilm:50051 --server=attribution=attribution:50051
      --server=prevalence=prevalence:50051 --server=grammar=grammar:50051
    environment: [SAYSO_API_KEYS]
    ports: ["127.0.0.1:8000:8000"]

volumes:
  models:
  corpora:
