# micromamba create -n kith-peers -f bench/peers/environment.yml
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy
  - onnx
  - onnxruntime
  - pandas
  - py-xgboost-cpu
  - pyarrow
  - python-igraph
  - pytorch-cpu
  - scikit-learn
  - scipy
