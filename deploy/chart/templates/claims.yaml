{{- range $name, $volume := .Values.volumes }}
{{- if and .create (not .existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "sayso.metadata" (dict "root" $ "name" $name) | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [{{ .accessMode }}]
  resources: {requests: {storage: {{ .size | quote }}}}
  {{- with .storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}
