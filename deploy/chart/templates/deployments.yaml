{{- define "sayso.serviceContainer" -}}
{{- $own := include "sayso.settings" . | fromYaml }}
{{- $ready := dict "httpGet" (dict "path" "/readyz" "port" "metrics") }}
{{- $alive := dict "httpGet" (dict "path" "/livez" "port" "metrics") -}}
args: {{- include "sayso.serveArguments" . }}
ports:
  - {name: metrics, containerPort: 9464}
{{- if eq .name "gateway" }}
  - {name: http, containerPort: 8000}
{{- $alive = dict "httpGet" (dict "path" "/healthz" "port" "http" "scheme" (ternary "HTTPS" "HTTP" $own.https)) }}
# Proxies go on sending requests for a moment after a Pod is told to stop.
lifecycle: {preStop: {sleep: {seconds: 5}}}
{{- else }}
  - {name: grpc, containerPort: 50051}
{{- end }}
startupProbe: {{ merge $own.probes.startup $ready | toJson }}
readinessProbe: {{ merge $own.probes.readiness $ready | toJson }}
livenessProbe: {{ merge $own.probes.liveness $alive | toJson }}
{{- end }}

{{- range include "sayso.services" . | fromJsonArray }}
{{- $part := dict "root" $ "name" . }}
{{- $own := include "sayso.settings" $part | fromYaml }}
{{- $spread := dict "maxSkew" 1 "topologyKey" "kubernetes.io/hostname" "whenUnsatisfiable" "ScheduleAnyway" }}
{{- $_ := set $spread "labelSelector" (dict "matchLabels" (include "sayso.selector" $part | fromYaml)) }}
{{- $pod := dict "image" . "serves" true "container" (include "sayso.serviceContainer" $part) }}
{{- $_ := set $pod "spec" (dict "terminationGracePeriodSeconds" (add $own.drainSeconds 15) "topologySpreadConstraints" (list $spread)) }}
{{- if eq . "gateway" }}
{{- $_ := mergeOverwrite $pod (dict "image" (ternary "grammar-gateway" . $own.withGrammar) "calls" true "keys" (list "apiKeys" "upstreamKey")) }}
{{- else if eq . "prevalence" }}
{{- /* With no claim it is read-only: a corpus would reach one replica, and be lost with it. */}}
{{- $_ := set $pod "mounts" (dict "corpora" (empty (include "sayso.claim" (dict "root" $ "name" "corpora")))) }}
{{- else if ne . "grammar" }}
{{- $_ := mergeOverwrite $pod (dict "mounts" (dict "models" false) "keys" (list "hubToken")) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  minReadySeconds: {{ $own.minReadySeconds }}
  progressDeadlineSeconds: {{ add (mul $own.probes.startup.periodSeconds $own.probes.startup.failureThreshold) $own.minReadySeconds 600 }}
  strategy: {{ ternary (pick $own.strategy "type") $own.strategy (eq $own.strategy.type "Recreate") | toJson }}
  selector:
    matchLabels: {{- include "sayso.selector" $part | nindent 6 }}
  template: {{- include "sayso.pod" (set (set $pod "root" $) "name" .) | nindent 4 }}
{{- end }}
