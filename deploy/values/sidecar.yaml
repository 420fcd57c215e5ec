# Checks alone: one small container with no model, in the same Pod as your own translation server.
translation: {enabled: false}
ilm: {enabled: false}
attribution: {enabled: false}
prevalence: {enabled: false}
grammar: {enabled: false}

gateway:
  withGrammar: true
  # Your server goes here. It can call http://127.0.0.1:8000/v1/check; or, if it has an API that the proxy knows,
  # name it as the upstream, such as http://127.0.0.1:9000/v1, and its answers are corrected on their way out.
  extraContainers: []
  upstream: ""
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 1Gi}

tls: {enabled: false} # No call leaves the process.

networkPolicy:
  extraEgress: [{}] # Your server's traffic is its own affair.
