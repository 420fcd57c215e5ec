{{- if and .Values.jobs.enabled .Values.jobs.workbench.enabled }}
{{- $pod := dict "root" $ "name" "workbench" "image" "all" "calls" true "mounts" (dict "data" false) }}
{{- $_ := set $pod "container" "{command: [sleep], args: [infinity], workingDir: /data}" }}
{{- $_ := set $pod "spec" (dict "terminationGracePeriodSeconds" 1) }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sayso.metadata" $pod | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels: {{- include "sayso.selector" $pod | nindent 6 }}
  template: {{- include "sayso.pod" $pod | nindent 4 }}
{{- end }}
