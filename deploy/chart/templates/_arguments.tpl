{{/* Sayso's own flags, as items of a YAML list. */}}

{{- define "sayso.serverArguments" -}}
{{- range without (include "sayso.services" . | fromJsonArray) "gateway" }}
- --server={{ . }}={{ include "sayso.name" (dict "root" $ "name" .) }}.{{ $.Release.Namespace }}.svc:50051
{{- end }}
{{- end }}

{{- define "sayso.modelArguments" -}}
{{- $own := include "sayso.settings" . | fromYaml }}
- {{ printf "--model=%s" .root.Values.model.name | quote }}
- --device={{ if $own.gpus }}cuda{{ else }}cpu{{ end }}
- --dtype={{ $own.dtype }}
{{- with .root.Values.model.userDir }}
- {{ printf "--user-dir=%s" . | quote }}
{{- end }}
{{- end }}

{{- define "sayso.pipelineArguments" -}}
{{- range $language, $pipeline := .Values.pipelines }}
- {{ printf "--pipeline=%s=%s" $language $pipeline | quote }}
{{- end }}
{{- end }}

{{- define "sayso.serveArguments" -}}
{{- $own := include "sayso.settings" . | fromYaml }}
{{- $values := .root.Values }}
- serve
- {{ .name }}
{{- if $own.withGrammar }}
- grammar
{{- end }}
- {{ printf "--host=%s" $values.host | quote }}
- --port=50051
- --metrics-port=9464
- --max-calls={{ $own.maxCalls }}
- --drain-seconds={{ $own.drainSeconds }}
- --json-logs
{{- if $values.observability.logCalls }}
- --log-calls
{{- end }}
{{- if and $values.tls.enabled $values.tls.mutual }}
- --mutual-tls
{{- end }}
{{- if has .name (list "translation" "ilm" "attribution") }}
{{- include "sayso.modelArguments" . }}
{{- end }}
{{- if eq .name "attribution" }}
- {{ printf "--aligner=%s" $values.model.aligner | quote }}
{{- end }}
{{- if eq .name "gateway" }}
- --http-port=8000
- --workers={{ $own.workers }}
{{- range $own.allowOrigins }}
- {{ printf "--allow-origin=%s" . | quote }}
{{- end }}
{{- include "sayso.serverArguments" .root }}
{{- with $own.upstream }}
- {{ printf "--upstream=%s" . | quote }}
{{- end }}
{{- if $own.https }}
- --https
{{- end }}
{{- end }}
{{- end }}
