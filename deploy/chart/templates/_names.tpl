{{/* Names, labels and settings. Most take a "part": (dict "root" $ "name" COMPONENT). */}}

{{- define "sayso.fullname" -}}
{{- /* A Service's name starts with a letter and holds no dot, which a release's need not. */ -}}
{{- $name := ternary "" "sayso-" (hasPrefix "sayso" .Release.Name) -}}
{{- $name = print $name (replace "." "-" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- $name = printf "%s-%s" (trunc 33 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "sayso.name" -}}
{{ include "sayso.fullname" .root }}-{{ .name }}
{{- end }}

{{- define "sayso.selector" -}}
app.kubernetes.io/name: sayso
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- with .name }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "sayso.metadata" -}}
name: {{ .as | default (include "sayso.name" .) }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "sayso.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* A part's values over the defaults, as YAML. */}}
{{- define "sayso.settings" -}}
{{- $own := get .root.Values .name | default (get .root.Values.jobs .name) -}}
{{- mergeOverwrite (deepCopy .root.Values.defaults) (deepCopy $own) | toYaml -}}
{{- end }}

{{/* The services that are on, as a JSON list. */}}
{{- define "sayso.services" -}}
{{- $on := list -}}
{{- range list "translation" "ilm" "attribution" "prevalence" "grammar" "gateway" -}}
{{- if (include "sayso.settings" (dict "root" $ "name" .) | fromYaml).enabled -}}
{{- $on = append $on . -}}
{{- end -}}
{{- end -}}
{{- toJson $on -}}
{{- end }}

{{/* A volume's claim, or nothing. */}}
{{- define "sayso.claim" -}}
{{- $volume := get .root.Values.volumes .name -}}
{{- $volume.existingClaim | default (ternary (include "sayso.name" .) "" $volume.create) -}}
{{- end }}

{{- define "sayso.tlsSecret" -}}
{{ .Values.tls.secretName | default (printf "%s-tls" (include "sayso.fullname" .)) }}
{{- end }}
