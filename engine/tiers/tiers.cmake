# One program for every x86-64: it holds the engine once for each tier of processors, and
# tiers/main.cpp chooses among them.
#
# A tier is compiled as a whole program, so it exports only `main`, and the linker cannot hand its
# copy of an inline function to another tier. Then `main` is renamed, and its one static initialiser
# is taken off the list that runs at start-up, since that too may need the tier's instructions.
add_executable(ajeeb tiers/main.cpp)
target_link_libraries(ajeeb PRIVATE ajeeb_tablebases Threads::Threads $<TARGET_NAME_IF_EXISTS:ajeeb_windows>)

# A unity build drops its sources' own dependencies, so a new network is noticed by its hash.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_files})
foreach(path ${embedded_files})
  file(MD5 ${path} hash)
  string(APPEND hashes ${hash})
endforeach()

# add_tier(NAME COMPILER_OPTION...)
function(add_tier name)
  set(tier ajeeb_${name})
  get_target_property(text ajeeb_text SOURCES)
  get_target_property(rules ajeeb_rules SOURCES)
  get_target_property(engine ajeeb_engine SOURCES)
  get_target_property(definitions ajeeb_engine COMPILE_DEFINITIONS)
  add_library(${tier} OBJECT ${text} ${rules} ${engine} cli/main.cpp)
  set_target_properties(${tier} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${tier} PRIVATE ${definitions} AJEEB_NETWORKS=${hashes})
  target_compile_options(${tier} PRIVATE -fwhole-program -fno-tree-slp-vectorize ${ARGN})
  target_link_libraries(${tier} PRIVATE ajeeb_tablebases)

  set(initialisers $<IF:$<PLATFORM_ID:Windows>,.ctors,.init_array>)
  add_custom_command(OUTPUT ${tier}.o
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym main=${tier}_main
      --rename-section ${initialisers}=.data.tier --add-symbol ${tier}_initialise=.data.tier:0,global
      --wildcard --localize-symbol ajeeb_*_begin --localize-symbol ajeeb_*_end
      $<TARGET_OBJECTS:${tier}> ${tier}.o
    DEPENDS ${tier} $<TARGET_OBJECTS:${tier}>
    VERBATIM)
  target_sources(ajeeb PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${tier}.o)
endfunction()

# Exactly what main.cpp checks for.
set(popcnt -march=x86-64 -mpopcnt -msse4.2)
set(avx2 ${popcnt} -mavx2 -mbmi -mbmi2)
add_tier(plain -march=x86-64)
add_tier(popcnt ${popcnt})
add_tier(avx2 ${avx2} -DAJEEB_SLOW_PEXT)
add_tier(pext ${avx2})
add_tier(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vpopcntdq)
