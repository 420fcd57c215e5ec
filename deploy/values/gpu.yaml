# A cluster with NVIDIA's GPU Operator. The ILM runs only a decoder on a few tokens, so it stays on a CPU.
translation:
  gpus: 1
  maxCalls: 128
  nodeSelector: &nodes {nvidia.com/gpu.present: "true"}
  tolerations: &tolerations [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  # A Pod that waits for its GPU uses little CPU, so the queue is the measure.
  autoscaling: {enabled: true, cpuPercent: 0, callsInHand: 16}
attribution:
  gpus: 1
  nodeSelector: *nodes
  tolerations: *tolerations
  autoscaling: {enabled: true, cpuPercent: 0, callsInHand: 2}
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
    gpus: 1
    nodeSelector: *nodes
    tolerations: *tolerations
  workbench: {enabled: true}
