# On a tag such as v0.2.0: the wheel to PyPI, and the images and the chart to the owner's GitHub registry.
# PyPI must list this workflow as a trusted publisher.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the package's version
        run: grep --fixed-strings "__version__ = \"${GITHUB_REF_NAME#v}\"" clients/sayso/version.py
      - run: pipx run build
      - uses: actions/upload-artifact@v4
        with: {name: dist, path: dist}

  images:
    needs: wheel
    runs-on: ubuntu-24.04
    permissions: {contents: read, packages: write}
    strategy:
      matrix: # A runner's disk holds only one of the large images.
        target:
          - cpu-translation
          - cpu-ilm
          - cpu-attribution
          - cpu-prevalence
          - cpu-grammar
          - cpu-gateway
          - cpu-grammar-gateway
          - cpu-all
          - cuda-translation
          - cuda-ilm
          - cuda-attribution
          - cuda-all
          - fairseq-translation
          - fairseq-ilm
          - fairseq-attribution
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with: {registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}"}
      - run: >-
          REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" TAG="${GITHUB_REF_NAME#v}"
          docker buildx bake --file deploy/images/docker-bake.json --push "$TARGET"

  chart:
    needs: images
    runs-on: ubuntu-24.04
    permissions: {contents: read, packages: write}
    env:
      TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          registry="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
          REGISTRY="$registry" yq --inplace '.image.registry = strenv(REGISTRY)' deploy/chart/values.yaml
          helm package deploy/chart
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          helm push sayso-*.tgz "oci://$registry/charts"

  pypi:
    needs: chart # A version on PyPI can't be replaced, so it goes last.
    runs-on: ubuntu-24.04
    environment: pypi
    permissions: {id-token: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - uses: pypa/gh-action-pypi-publish@release/v1
