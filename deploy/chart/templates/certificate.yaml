{{- if and .Values.tls.enabled (not .Values.tls.secretName) }}
{{- $part := dict "root" $ "name" "tls" }}
apiVersion: v1
kind: Secret
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
type: kubernetes.io/tls
{{- with lookup "v1" "Secret" .Release.Namespace (include "sayso.name" $part) }}
data: {{ toJson .data }}
{{- else }}
{{- $hosts := list "localhost" }} {{- /* For `kubectl port-forward`. */}}
{{- range list "translation" "ilm" "attribution" "prevalence" "grammar" "gateway" }}
{{- $name := include "sayso.name" (dict "root" $ "name" .) }}
{{- $hosts = concat $hosts (list $name (printf "%s.%s.svc" $name $.Release.Namespace)) }}
{{- end }}
{{- $authority := genCA (printf "%s-ca" (include "sayso.fullname" .)) 3650 }}
{{- $own := genSignedCert (include "sayso.fullname" .) nil $hosts 3650 $authority }}
data:
  ca.crt: {{ b64enc $authority.Cert }}
  tls.crt: {{ b64enc $own.Cert }}
  tls.key: {{ b64enc $own.Key }}
{{- end }}
{{- end }}
