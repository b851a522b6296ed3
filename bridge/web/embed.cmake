# Writes the C++ file OUTPUT, which defines assets() to hold every file of FOLDER.
# A comment such as <!-- include pieces.svg --> is replaced by that file.
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.html ${FOLDER}/*.css ${FOLDER}/*.js ${FOLDER}/*.svg)
foreach(name IN LISTS files)
  file(READ ${FOLDER}/${name} text)
  while(text MATCHES "<!-- include ([a-z_.]+) -->")
    set(comment "${CMAKE_MATCH_0}")
    file(READ ${FOLDER}/${CMAKE_MATCH_1} included)
    string(REPLACE "${comment}" "${included}" text "${text}")
  endwhile()
  string(APPEND entries "      {\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"bridge/web/assets.hpp\"

const std::map<std::string_view, std::string_view>& ajeeb::web::assets() {
  static const std::map<std::string_view, std::string_view> all = {
${entries}  };
  return all;
}
")
