# Writes OUTPUT, a C++ source that holds each of FILES as a raw string.
set(rows "")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  string(APPEND rows "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"simulator/support/builtin.h\"
namespace roofcast {
const std::vector<BuiltinFile>& builtin_files() {
  static const std::vector<BuiltinFile> files{${rows}};
  return files;
}
std::string_view product_version() { return \"${VERSION}\"; }
}  // namespace roofcast
")
