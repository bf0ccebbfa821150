# Binder runs pip inside this folder, hence "..". It reads python=X.Y, but not python>=X.Y.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e ..
