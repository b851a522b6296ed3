# The engine alone, as OpenBench builds it: make EXE=name [CXX=compiler] [EVALFILE=network]
EXE ?= ajeeb
EVALFILE ?= eval/nnue/standard.net
CXXFLAGS ?= -O3 -march=native -flto=auto -DNDEBUG

sources := $(filter-out tiers/% train/% windows/%,$(wildcard */*.cpp */*/*.cpp))
version := $(shell awk '/^project/ { print $$3 }' ../CMakeLists.txt)

$(EXE): $(sources) $(wildcard */*.hpp */*/*.hpp */*/*.inc */*/*.net) $(EVALFILE)
	$(CXX) -std=c++20 $(CXXFLAGS) -I.. -pthread -DAJEEB_VERSION='"$(version)"' \
	  -DAJEEB_CHECKERS_NETWORK_FILE='"$(abspath eval/nnue/checkers.net)"' \
	  -DAJEEB_NETWORK_FILE='"$(abspath $(EVALFILE))"' $(sources) $(LDFLAGS) -o $@
