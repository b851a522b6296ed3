# The engine alone, as OpenBench builds it: make EXE=name [CXX=compiler] [EVALFILE=network] [TUNING=1]
EXE ?= ajeeb
EVALFILE ?= eval/nnue/standard.net
CXXFLAGS ?= -O3 -march=native -flto=auto -DNDEBUG

sources := $(filter-out tiers/% train/% windows/%,$(wildcard */*.cpp */*/*.cpp))
version := $(shell awk '/^project/ { print $$3 }' ../CMakeLists.txt)

# Syzygy tables, if a program that uses Fathom can be linked.
fathom := $(shell echo 'int main() { tb_init(""); }' | \
  $(CXX) -include tbprobe.h -x c++ - $(LDFLAGS) -lfathom -o /dev/null 2>/dev/null && \
  echo -DAJEEB_HAS_FATHOM -lfathom)

$(EXE): $(sources) $(wildcard */*.hpp */*/*.hpp */*.inc */*/*.inc */*.net */*/*.net) $(EVALFILE)
	$(CXX) -std=c++20 $(CXXFLAGS) $(if $(TUNING),-DAJEEB_TUNING) -I.. -pthread -DAJEEB_VERSION='"$(version)"' \
	  -DAJEEB_CHECKERS_NETWORK_FILE='"$(abspath eval/nnue/checkers.net)"' \
	  -DAJEEB_SCORER_FILE='"$(abspath policy/scorer.net)"' \
	  -DAJEEB_POLICY_FILE='"$(abspath policy/people.net)"' \
	  -DAJEEB_NETWORK_FILE='"$(abspath $(EVALFILE))"' $(sources) $(LDFLAGS) $(fathom) -o $@
