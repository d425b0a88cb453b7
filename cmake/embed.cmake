# throng_embed(TARGET NAME BASE FILE...) compiles files into TARGET, as the table
# `const tg_embedded_file NAME[]` of base/embedded.h. Each is named by its path from BASE.
if(CMAKE_SCRIPT_MODE_FILE)
  string(REPLACE "|" ";" files "${files}")
  set(text "#include \"base/embedded.h\"\n")
  set(table "")
  set(index 0)
  foreach(file IN LISTS files)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(RELATIVE_PATH path "${base}" "${file}")
    string(APPEND text "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND table "{\"${path}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${output}" "${text}const tg_embedded_file ${name}[] = {\n${table}{0, 0, 0}};\n")
  return()
endif()

function(throng_embed target name base)
  set(output "${PROJECT_BINARY_DIR}/generated/${name}.c")
  string(REPLACE ";" "|" files "${ARGN}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dbase=${base}" "-Dfiles=${files}"
            "-Doutput=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
