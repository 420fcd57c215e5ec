{{- $jobs := dict "root" $ "name" "jobs" }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "sayso.metadata" (dict "root" $ "name" "services") | nindent 2 }}
automountServiceAccountToken: false
{{- if or .Values.jobs.enabled .Values.jobs.corpus.indexes }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "sayso.metadata" $jobs | nindent 2 }}
automountServiceAccountToken: false
{{- end }}
{{- if .Values.jobs.enabled }}
---
{{- /* All that `--kubernetes` and `Client.from_kubernetes` need. Bind your own users to it too. */}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "sayso.metadata" $jobs | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [services, podtemplates, pods, events], verbs: [list]}
  - {apiGroups: [batch], resources: [jobs], verbs: [list, create, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "sayso.metadata" $jobs | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "sayso.name" $jobs }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "sayso.name" $jobs }}, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
