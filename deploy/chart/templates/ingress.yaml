{{- with .Values.ingress }}
{{- if .enabled }}
{{- $gateway := dict "root" $ "name" "gateway" }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "sayso.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecretName }}
  tls: [{hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecretName }}}]
  {{- end }}
  rules:
    - host: {{ required "an Ingress needs ingress.host" .host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: {{ include "sayso.name" $gateway }}, port: {name: http}}}
{{- end }}
{{- end }}
