{{- /* Values that are each valid, and can't work together. */}}
{{- $on := include "sayso.services" . | fromJsonArray }}
{{- $data := include "sayso.claim" (dict "root" $ "name" "data") }}
{{- $corpora := include "sayso.claim" (dict "root" $ "name" "corpora") }}
{{- if and (has "gateway" $on) (not (has "grammar" $on)) (not .Values.gateway.withGrammar) }}
{{- fail "the gateway needs grammar.enabled or gateway.withGrammar" }}
{{- end }}
{{- if and .Values.jobs.enabled (not $data) }}
{{- fail "jobs.enabled needs volumes.data" }}
{{- end }}
{{- if and .Values.jobs.corpus.indexes (not (and $data $corpora)) }}
{{- fail "jobs.corpus.indexes needs volumes.data and volumes.corpora" }}
{{- end }}
{{- if and .Values.gateway.https (not .Values.tls.enabled) }}
{{- fail "gateway.https needs tls.enabled" }}
{{- end }}
{{- if and .Values.ingress.enabled (not (has "gateway" $on)) }}
{{- fail "an Ingress needs gateway.enabled" }}
{{- end }}
{{- if and .Values.ingress.enabled (not .Values.secrets.apiKeys.name) (not .Values.ingress.withoutKeys) }}
{{- fail "an Ingress needs secrets.apiKeys.name; or set ingress.withoutKeys to let everyone in" }}
{{- end }}
