"""Builds and evaluates a virtual call through ctypes.

usage: python3 virtual_call.py [PATH/libcxeval.so.0]
"""
import ctypes
import sys
from ctypes import byref, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p

CX_INT, CX_VIRTUAL = 12, 1 << 12

library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libcxeval.so.0")


def bind(name, result, *parameters):
    return ctypes.CFUNCTYPE(result, *parameters)(("cx_" + name, library))


handle = c_void_p
context = handle()
if bind("context_new", c_int, handle, handle)(None, byref(context)):
    sys.exit("out of memory")
builder = bind("builder_new", handle, handle)(context)


def on_builder(name, result, *parameters):
    function = bind(name, result, handle, *parameters)
    return lambda *arguments: function(builder, *arguments)


type_basic = on_builder("type_basic", handle, c_int)
type_function = on_builder("type_function", handle, handle, handle, c_size_t, c_uint32)
record_declare = on_builder("record_declare", handle, c_char_p, c_uint32)
record_add_base = on_builder("record_add_base", handle, handle, handle, c_uint32)
record_complete = on_builder("record_complete", None, handle)
declare = on_builder("function_declare", handle, c_char_p, handle, handle, handle, c_uint32)
override = on_builder("function_override", None, handle, handle)
define = on_builder("function_define", None, handle, handle)
stmt_return = on_builder("stmt_return", handle, handle, handle)
expr_integer = on_builder("expr_integer", handle, handle, c_int64)
expr_zero = on_builder("expr_zero", handle, handle)
expr_call = on_builder("expr_call", handle, handle, handle, handle, c_size_t, c_uint32)
evaluate = on_builder("evaluate", c_int, handle, c_uint32, handle)

integer = type_basic(CX_INT)


def animal(name, legs, base=None, overridden=None):
    """struct name : base { virtual int legs() { return legs; } };"""
    record = record_declare(name, 0)
    method = declare(b"legs", type_function(integer, None, 0, 0), record, None, CX_VIRTUAL)
    if base:
        record_add_base(record, base, 0)
        override(method, overridden)
    record_complete(record)
    define(method, stmt_return(method, expr_integer(integer, legs)))
    return record, method


beast, beast_legs = animal(b"Beast", 4)
spider, _ = animal(b"Spider", 8, beast, beast_legs)

result = handle()
if evaluate(expr_call(beast_legs, expr_zero(spider), None, 0, 0), 0, byref(result)):
    error = bind("last_error", handle, handle)(context)
    sys.exit(bind("diagnostic_message", c_char_p, handle)(error).decode())
print(bind("value_integer", c_int64, handle)(result))
bind("context_free", None, handle)(context)
