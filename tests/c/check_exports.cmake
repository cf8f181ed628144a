# Fails unless LIBRARY exports exactly the FUNCTIONS.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=posix ${LIBRARY} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " [^\n]*\n" ";" exported "${listing}")
set(extra ${exported})
set(missing ${FUNCTIONS})
list(REMOVE_ITEM extra ${FUNCTIONS})
list(REMOVE_ITEM missing ${exported})
if(extra OR missing OR NOT FUNCTIONS)
  message(FATAL_ERROR "Exported but not declared: ${extra}\nDeclared but not exported: ${missing}")
endif()
