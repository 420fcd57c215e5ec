{{- /* `sayso study --kubernetes` and `sayso names --kubernetes` make their Jobs from these. */}}

{{- define "sayso.studyContainer" -}}
args:
- study
{{- if .root.Values.jobs.study.useServices }}
{{- include "sayso.serverArguments" .root }}
{{- else }}
{{- include "sayso.modelArguments" . }}
{{- end }}
{{- end }}

{{- define "sayso.namesContainer" -}}
args:
- names
{{- include "sayso.pipelineArguments" .root }}
{{- end }}

{{- if .Values.jobs.enabled }}
{{- range list "study" "names" }}
{{- /* A shard writes each part whole or not at all, so it needs no time to stop. */}}
{{- $pod := dict "root" $ "name" . "image" "all" "spec" (dict "restartPolicy" "Never" "terminationGracePeriodSeconds" 1) }}
{{- $_ := set $pod "container" (include (printf "sayso.%sContainer" .) $pod) }}
{{- $_ := set $pod "mounts" (dict "data" false "models" false "corpora" true) }}
{{- if eq . "study" }}
{{- $_ := set (set $pod "keys" (list "hubToken" "upstreamKey")) "calls" $.Values.jobs.study.useServices }}
{{- end }}
---
apiVersion: v1
kind: PodTemplate
metadata: {{- include "sayso.metadata" $pod | nindent 2 }}
template: {{- include "sayso.pod" $pod | nindent 2 }}
{{- end }}
{{- end }}
