{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $policy := . }}
{{- $release := include "sayso.selector" (dict "root" $) | fromYaml }}
{{- $client := dict "podSelector" (dict "matchLabels" (dict "sayso/client" $.Release.Name)) }}
{{- $services := include "sayso.services" $ | fromJsonArray }}
{{- /* Policies add up. This one closes every Pod of the release, but for what all of them need. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "sayso.metadata" (dict "root" $ "name" "all") | nindent 2 }}
spec:
  podSelector: {matchLabels: {{ toJson $release }}}
  policyTypes: [Ingress, Egress]
  {{- with .metricsFrom }}
  ingress:
    - {from: {{ toJson . }}, ports: [{port: 9464}]}
  {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - {to: [{podSelector: {matchLabels: {{ toJson $release }}}}], ports: [{port: 50051}]}
    {{- with $.Values.observability.otlpEndpoint }}
    - ports: [{port: {{ include "sayso.portOf" . }}}]
    {{- end }}
    {{- range .extraEgress }}
    - {{ toJson . }}
    {{- end }}
{{- range concat $services (ternary (list "study" "workbench") list $.Values.jobs.enabled) }}
{{- $part := dict "root" $ "name" . }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "sayso.selector" $part | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if eq . "gateway" }}
  {{- $isPublic := or $.Values.ingress.enabled (ne $.Values.gateway.serviceType "ClusterIP") }}
  ingress:
    - from: {{ $policy.gatewayFrom | default (ternary list (list (dict "podSelector" dict)) $isPublic) | toJson }}
      ports: [{port: 8000}]
  {{- else if has . $services }}
  ingress:
    - {from: {{ prepend $policy.grpcFrom $client | toJson }}, ports: [{port: 50051}]}
  {{- end }}
  {{- if and (eq . "gateway") $.Values.gateway.upstream }}
  egress: [{ports: [{port: {{ include "sayso.portOf" $.Values.gateway.upstream }}}]}]
  {{- else if eq . "workbench" }}
  egress: [{ports: [{port: 443}, {port: 6443}]}] {{- /* The API server. */}}
  {{- else if and $policy.allowHub (has . (list "translation" "ilm" "attribution" "study")) }}
  egress: [{ports: [{port: 443}]}]
  {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "sayso.portOf" -}}
{{- $url := urlParse . -}}
{{- regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (ternary 443 80 (eq $url.scheme "https")) -}}
{{- end }}
