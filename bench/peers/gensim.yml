# gensim is faster on OpenBLAS than on the MKL that PyTorch brings, so it has an environment of its own.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - gensim
  - libblas=*=*openblas
  - pandas
  - scikit-learn
  - scipy
