{{- range include "sayso.services" . | fromJsonArray }}
{{- $part := dict "root" $ "name" . }}
{{- $own := include "sayso.settings" $part | fromYaml }}
{{- with $own.autoscaling }}
{{- if .enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "sayso.name" $part }}}
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    {{- with .cpuPercent }}
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: {{ . }}}}
    {{- end }}
    {{- with .callsInHand }}
    - type: Pods
      pods: {metric: {name: sayso_calls_in_hand}, target: {type: AverageValue, averageValue: {{ quote . }}}}
    {{- end }}
{{- end }}
{{- end }}
{{- if $own.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
spec:
  maxUnavailable: {{ $own.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "sayso.selector" $part | nindent 6 }}
{{- end }}
{{- end }}
