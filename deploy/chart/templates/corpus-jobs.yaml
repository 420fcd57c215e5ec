{{- range .Values.jobs.corpus.indexes }}
{{- $arguments := list "corpus" "add" (printf "--to=%s" .language) "--replace" }}
{{- with .split }}
{{- $arguments = append $arguments (printf "--split=%s" .) }}
{{- end }}
{{- $pod := dict "root" $ "name" "corpus" "image" "all" "spec" (dict "restartPolicy" "Never") }}
{{- $_ := set $pod "container" (dict "args" (concat $arguments (list "--" .name) .paths) | toYaml) }}
{{- $template := include "sayso.pod" (set $pod "mounts" (dict "data" true "corpora" false)) }}
---
apiVersion: batch/v1
kind: Job
{{- /* A Job can't be changed, so one that differs has another name. */}}
metadata: {{- include "sayso.metadata" (set $pod "as" (printf "%s-%s" (include "sayso.name" $pod) (sha256sum $template | trunc 8))) | nindent 2 }}
spec:
  backoffLimit: 3
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {operator: In, values: [2]}} {{- /* Bad input. */}}
  template: {{- $template | nindent 4 }}
{{- end }}
