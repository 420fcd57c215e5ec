{{- range include "sayso.services" . | fromJsonArray }}
{{- $part := dict "root" $ "name" . }}
---
apiVersion: v1
kind: Service
metadata: {{- include "sayso.metadata" $part | nindent 2 }}
spec:
  selector: {{- include "sayso.selector" $part | nindent 4 }}
  {{- if eq . "gateway" }}
  type: {{ $.Values.gateway.serviceType }}
  ports:
    - {name: http, port: 8000, targetPort: http, appProtocol: {{ ternary "https" "http" $.Values.gateway.https }}}
  {{- else }}
  {{- /* One cluster IP would send all the calls of a connection to one replica. */}}
  clusterIP: None
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
  {{- end }}
{{- end }}
