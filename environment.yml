# The conda route: conda env create -f environment.yml && conda activate drawing-the-line
# tests/test_environment.py keeps this list in step with pyproject.toml.
name: drawing-the-line
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13 # Binder reads only this form
  - anywidget>=0.9.18
  - babel>=2.16
  - charset-normalizer>=3.4
  - cloudpickle>=3.0
  - contourpy>=1.3
  - filelock>=3.16
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyterlab>=4.3
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbdime>=4.0
  - nbformat>=5.10
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=11
  - scikit-learn>=1.6
  - scipy>=1.14
  - sympy>=1.13
  - tqdm>=4.66
  - xlsxwriter>=3.2
  # For the tests
  - hypothesis>=6.120
  - markdown-it-py>=3
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pip
  - pip:
      - liac-arff>=2.5
      - matplotlib-fontja>=1.1
      - python-calamine>=0.12
      - -e .
