# For a GPU, ask for pytorch=*=cuda* instead.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - fairseq=0.12
  - pytorch=*=cpu*
  - torchaudio
  - h5py # FBK's fork imports it.
  - pip
