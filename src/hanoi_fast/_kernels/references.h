/* Under the stable ABI, each change to a reference count is a call, even on a null pointer. This
   leaves the iterator one call, as its last act, which the compiler turns into a jump. */
#ifdef Py_LIMITED_API
static inline void release_if_any(PyObject *object) {
    if (object) Py_DecRef(object);
}
#undef Py_XDECREF
#define Py_XDECREF(object) release_if_any((PyObject *)(object))
#endif

static inline PyObject *new_reference(PyObject *object) {
    object = (Py_NewRef)(object);
#ifdef __GNUC__
    if (!object) __builtin_unreachable();
#endif
    return object;
}

#ifdef Py_GIL_DISABLED
#define NEEDS_A_LOCK 1
#else
#define NEEDS_A_LOCK 0
#endif
