channels:
  - conda-forge
  - nodefaults
dependencies:
  - bubblewrap
  - docker-buildx
  - docker-compose
  - etcd
  - kubernetes-client=1.34
  - kubernetes-helm
  - kubernetes-server=1.34
  - prometheus
