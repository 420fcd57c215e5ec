channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint
  - bubblewrap
  - docker-buildx
  - docker-compose
  - etcd
  - geckodriver
  - kubernetes-client=1.34
  - kubernetes-helm
  - kubernetes-server=1.34
  - prometheus
