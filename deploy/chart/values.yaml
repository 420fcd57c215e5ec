image:
  registry: localhost # Where `docker buildx bake` pushed the images.
  tag: "" # The default is the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

model:
  # A hub name, or a path under /models. Pin NAME@REVISION: clients refuse replicas that differ.
  name: openai/whisper-medium
  aligner: facebook/wav2vec2-base-960h
  userDir: "" # A fork of fairseq: its folder under /models, or the URL of its archive.

pipelines: {} # By language, a spaCy package or a folder under /models, for `names`.

host: 0.0.0.0 # "::" in an IPv6 cluster.

# For each of the six services, and where it applies for each kind of Job, unless it says otherwise.
defaults:
  enabled: true
  replicas: 1 # Left to the autoscaler, if that is on.
  maxCalls: 128
  drainSeconds: 20
  # An old Pod stays this long after the new one is ready, which is as long as cluster DNS may cache.
  minReadySeconds: 30
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  podAnnotations: {}
  probes:
    startup: {periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 900} # A model may have to be downloaded.
    readiness: {periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 3}
    liveness: {periodSeconds: 20, timeoutSeconds: 10, failureThreshold: 6}
  autoscaling:
    enabled: false
    minReplicas: 1
    maxReplicas: 4
    cpuPercent: 70 # 0 is off.
    callsInHand: 0 # For each Pod. It needs an adapter that serves sayso_calls_in_hand as a custom metric.
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  extraArgs: []
  extraEnv: []

# The memory is for whisper-medium in float32; see docs/operations.md. Threads follow the CPU request.
translation:
  gpus: 0 # Of nvidia.com/gpu: 0 or 1.
  variant: "" # Of the image: "cuda" or "fairseq". With a GPU, the default is "cuda".
  dtype: float32
  maxCalls: 32
  drainSeconds: 120
  resources:
    requests: {cpu: 2, memory: 6Gi}
    limits: {memory: 8Gi}

ilm:
  gpus: 0
  variant: ""
  dtype: float32
  resources:
    requests: {cpu: 1, memory: 3Gi}
    limits: {memory: 4Gi}

attribution:
  gpus: 0
  variant: ""
  dtype: float32
  maxCalls: 4 # Each holds memory while it takes turns at the model.
  drainSeconds: 300
  resources:
    requests: {cpu: 2, memory: 10Gi}
    limits: {memory: 16Gi}

prevalence:
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}

grammar:
  resources:
    requests: {cpu: 1, memory: 512Mi}
    limits: {memory: 1Gi}

gateway:
  drainSeconds: 300
  withGrammar: false # Check in the gateway's own process, with no other service.
  upstream: "" # The base URL of the API to stand before.
  workers: 1 # Processes in each Pod. Request a core for each, and its memory.
  allowOrigins: [] # Sites whose pages may call it, such as https://app.example.
  https: false # Serve with the release's certificate.
  serviceType: ClusterIP
  extraContainers: []
  extraVolumes: []
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 2Gi}

# Each names a Secret of yours, and a key in it.
secrets:
  apiKeys: {name: "", key: api-keys} # The gateway's, with commas between.
  upstreamKey: {name: "", key: upstream-key}
  hubToken: {name: "", key: hub-token}

tls:
  enabled: true
  mutual: true
  secretName: "" # With tls.crt, tls.key and ca.crt. Without one, the chart makes a certificate for ten years.

# With neither `create` nor `existingClaim`, each Pod downloads its own model, only the built-in corpus is
# there, and no Job can run. Claims that the chart creates outlive the release.
volumes:
  models: {create: false, existingClaim: "", size: 20Gi, storageClass: "", accessMode: ReadWriteMany}
  corpora: {create: false, existingClaim: "", size: 10Gi, storageClass: "", accessMode: ReadWriteMany}
  data: {create: false, existingClaim: "", size: 100Gi, storageClass: "", accessMode: ReadWriteMany}

jobs:
  enabled: false # For `--kubernetes`. It needs volumes.data.
  # Pod templates. A shard loads the model itself, unless useServices has it call the release's.
  study:
    useServices: false
    gpus: 0
    variant: "" # There is no fairseq image for Jobs; use the services.
    dtype: float32
    resources:
      requests: {cpu: 2, memory: 8Gi}
      limits: {memory: 16Gi}
  names:
    resources:
      requests: {cpu: 2, memory: 2Gi}
      limits: {memory: 6Gi}
  # An idle Pod with /data and the right to submit Jobs, to `kubectl exec` in.
  workbench:
    enabled: false
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {memory: 4Gi}
  # A Job for each of these builds its index, again whenever it changes. They need volumes.data and .corpora.
  corpus:
    indexes: [] # Such as {name: talks, language: es, paths: [/data/talks.en, /data/talks.es]}
    resources:
      requests: {cpu: 1, memory: 1Gi}
      limits: {memory: 4Gi}

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecretName: ""
  annotations: {}
  withoutKeys: false # An Ingress needs secrets.apiKeys, unless you say so here.

networkPolicy:
  enabled: true
  # Peers, as in a NetworkPolicy. Pods of this namespace that are labelled sayso/client=RELEASE need no entry.
  grpcFrom: []
  gatewayFrom: [] # If empty: this namespace; or anyone, with an Ingress or a Service that is not ClusterIP.
  metricsFrom: [{namespaceSelector: {}}]
  allowHub: true # Port 443 anywhere, for the Pods that download models.
  extraEgress: []

observability:
  logCalls: false
  otlpEndpoint: "" # Over gRPC, such as http://collector.monitoring:4317.
