# A cluster with no GPU: a smaller model, and two of everything that a check needs.
model:
  name: openai/whisper-small

translation:
  autoscaling: {enabled: true}
  resources:
    requests: {cpu: 2, memory: 2304Mi}
    limits: {memory: 4Gi}
ilm:
  resources:
    requests: {cpu: 500m, memory: 1280Mi}
    limits: {memory: 2Gi}
attribution:
  autoscaling: {enabled: true}
  resources:
    requests: {cpu: 2, memory: 3840Mi}
    limits: {memory: 8Gi}
grammar:
  autoscaling: {enabled: true, minReplicas: 2}
gateway:
  replicas: 2

# These need a storage class that offers ReadWriteMany.
volumes:
  models: {create: true}
  corpora: {create: true}
  data: {create: true}

jobs:
  enabled: true
  study:
    resources:
      requests: {cpu: 2, memory: 4Gi}
      limits: {memory: 8Gi}
  workbench: {enabled: true}
