{{/*
The Pod of any part, at the "restricted" level. Besides "root" and "name", it takes:
  image      the extra that its image holds
  container  YAML: arguments, ports and probes
  mounts     by volume, whether it is read-only
  keys       which of .Values.secrets it is given
  serves     whether it is a service
  calls      whether it calls the services
  spec       more fields of the Pod's spec
*/}}
{{- define "sayso.pod" -}}
{{- $root := .root }}
{{- $values := .root.Values }}
{{- $own := include "sayso.settings" . | fromYaml }}
{{- $variant := $own.variant | default (ternary "cuda" "" (gt (int $own.gpus) 0)) }}
{{- $resources := deepCopy ($own.resources | default dict) }}
{{- if $own.gpus }}
{{- $resources = mergeOverwrite $resources (dict "limits" (dict "nvidia.com/gpu" $own.gpus)) }}
{{- end }}
{{- $withTls := and $values.tls.enabled (or .serves .calls) }}
{{- $annotations := deepCopy $own.podAnnotations }}
{{- if .serves }}
{{- $annotations = merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" "9464") }}
{{- end -}}
metadata:
  labels:
    {{- include "sayso.selector" . | nindent 4 }}
    {{- if .calls }}
    sayso/client: {{ $root.Release.Name | quote }}
    {{- end }}
  annotations: {{ toJson $annotations }}
spec:
  serviceAccountName: {{ include "sayso.name" (dict "root" $root "name" (ternary "services" "jobs" (not (empty .serves)))) }}
  automountServiceAccountToken: {{ eq .name "workbench" }}
  enableServiceLinks: false
  {{- with .spec }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  imagePullSecrets: {{ toJson $values.image.pullSecrets }}
  nodeSelector: {{ toJson $own.nodeSelector }}
  tolerations: {{ toJson $own.tolerations }}
  affinity: {{ toJson $own.affinity }}
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    fsGroup: 65532
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: sayso
      image: {{ printf "%s/sayso-%s:%s" $values.image.registry .image (list ($values.image.tag | default $root.Chart.AppVersion) $variant | compact | join "-") | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      {{- $container := fromYaml .container }}
      {{- $_ := set $container "args" (concat $container.args $own.extraArgs) }}
      {{- toYaml $container | nindent 6 }}
      terminationMessagePolicy: FallbackToLogsOnError
      resources: {{ toJson $resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      env:
        {{- range list "OMP_NUM_THREADS" "PYTHON_CPU_COUNT" }}
        {{- if dig "requests" "cpu" "" $resources }}
        - name: {{ . }} {{- /* Otherwise there is a thread or a process for each of the node's cores. */}}
          valueFrom: {resourceFieldRef: {resource: requests.cpu}}
        {{- end }}
        {{- end }}
        - {name: HF_HUB_DISABLE_PROGRESS_BARS, value: "1"}
        {{- if $withTls }}
        - {name: SAYSO_TLS_CA, value: /tls/ca.crt}
        - {name: SAYSO_TLS_CERT, value: /tls/tls.crt}
        - {name: SAYSO_TLS_KEY, value: /tls/tls.key}
        {{- end }}
        {{- with $values.observability.otlpEndpoint }}
        - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: {{ quote . }}}
        {{- end }}
        {{- $variables := dict "apiKeys" "SAYSO_API_KEYS" "upstreamKey" "SAYSO_UPSTREAM_KEY" "hubToken" "HF_TOKEN" }}
        {{- range .keys }}
        {{- if (get $values.secrets .).name }}
        - name: {{ get $variables . }}
          valueFrom: {secretKeyRef: {{ get $values.secrets . | toJson }}}
        {{- end }}
        {{- end }}
        {{- range $own.extraEnv }}
        - {{ toJson . }}
        {{- end }}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        {{- if $withTls }}
        - {name: tls, mountPath: /tls, readOnly: true}
        {{- end }}
        {{- range $name, $readOnly := .mounts }}
        - {name: {{ $name }}, mountPath: /{{ $name }}, readOnly: {{ $readOnly }}}
        {{- end }}
    {{- range $own.extraContainers }}
    - {{ toJson . }}
    {{- end }}
  volumes:
    - {name: tmp, emptyDir: {}}
    {{- if $withTls }}
    - {name: tls, secret: {secretName: {{ include "sayso.tlsSecret" $root | quote }}, defaultMode: 288}}
    {{- end }}
    {{- range $name, $_ := .mounts }}
    - name: {{ $name }}
      {{- with include "sayso.claim" (dict "root" $root "name" $name) }}
      persistentVolumeClaim: {claimName: {{ quote . }}}
      {{- else }}
      emptyDir: {}
      {{- end }}
    {{- end }}
    {{- range $own.extraVolumes }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
