// Compiles many shaders with Microsoft's FXC and DXC, whose DLLs lie beside this program.
//
// A request is a line, "LENGTH fxc PROFILE ENTRY" or "LENGTH dxc ARGUMENT...", and LENGTH bytes of
// HLSL; or "LENGTH spirv" and FXC's code, which Wine's vkd3d turns into SPIR-V.
// The answer is a line, "ok LENGTH" or "error LENGTH", and LENGTH bytes of code or messages.
// If one request takes more than a minute of CPU time, the program exits.
#define COBJMACROS
#include <d3dcompiler.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 16, MOST_SECONDS = 60, TICKS_A_SECOND = 10000000 };

// What is needed of DXC's interfaces, for which MinGW has no header. Its blobs are like FXC's.
typedef struct { const void *bytes; SIZE_T size; UINT encoding; } Source;
typedef struct Result { const struct ResultMethods *methods; } Result;
struct ResultMethods {
    void *query, *add_reference;
    ULONG (*release)(Result *);
    HRESULT (*status)(Result *, HRESULT *);
    HRESULT (*code)(Result *, ID3DBlob **);
    HRESULT (*messages)(Result *, ID3DBlob **);
};
typedef struct Compiler { const struct CompilerMethods *methods; } Compiler;
struct CompilerMethods {
    void *query, *add_reference, *release;
    HRESULT (*compile)(Compiler *, const Source *, wchar_t **, UINT32, void *, const GUID *, Result **);
};
static const GUID DXC_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID COMPILER_3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID RESULT = {0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

// What is needed of vkd3d-shader's interface, likewise.
enum { VKD3D_DXBC = 1, VKD3D_SPIRV = 1, VKD3D_LOG_ERRORS = 1, VKD3D_BUFFER_UAV = 2, VKD3D_AS_STORAGE_BUFFER = 1 };
typedef struct { void *bytes; size_t size; } Code;
typedef struct { int name; unsigned value; } Option;
typedef struct {
    int type;
    const void *next;
    Code source;
    int from, to;
    const Option *options;
    unsigned option_count;
    int log_level;
    const char *name;
} Translation;

static void require(int condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "compile.exe: %s\n", what);
    exit(2);
}

static void *function(const char *library, const char *name) {
    HMODULE module = LoadLibraryA(library);
    require(module != NULL, "a compiler's DLL does not load");
    return (void *)GetProcAddress(module, name);
}

static ULONGLONG cpu_seconds(void) {
    FILETIME unused, user;
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &user);
    return ((ULONGLONG)user.dwHighDateTime << 32 | user.dwLowDateTime) / TICKS_A_SECOND;
}

static volatile ULONGLONG started;

static DWORD WINAPI watch(void *unused) {
    (void)unused;
    do Sleep(1000);
    while (cpu_seconds() <= started + MOST_SECONDS);
    return TerminateProcess(GetCurrentProcess(), 3);
}

static LONG WINAPI crashed(EXCEPTION_POINTERS *unused) {
    (void)unused;
    return TerminateProcess(GetCurrentProcess(), 4);
}

static void reply(int succeeded, const void *bytes, size_t size) {
    printf("%s %lu\n", succeeded ? "ok" : "error", (unsigned long)size);
    if (size) fwrite(bytes, 1, size, stdout);
    fflush(stdout);
}

static void answer(HRESULT status, ID3DBlob *code, ID3DBlob *messages) {
    ID3DBlob *blob = SUCCEEDED(status) ? code : messages;
    reply(SUCCEEDED(status), blob ? ID3D10Blob_GetBufferPointer(blob) : NULL, blob ? ID3D10Blob_GetBufferSize(blob) : 0);
    if (code) ID3D10Blob_Release(code);
    if (messages) ID3D10Blob_Release(messages);
}

static void fxc(const char *text, size_t size, const char *profile, const char *entry) {
    static pD3DCompile compile;
    if (!compile) compile = (pD3DCompile)function("d3dcompiler_47.dll", "D3DCompile");
    ID3DBlob *code = NULL, *messages = NULL;
    UINT flags = D3DCOMPILE_ENABLE_STRICTNESS;
    HRESULT status = compile(text, size, "shader", NULL, NULL, entry, profile, flags, 0, &code, &messages);
    answer(status, code, messages);
}

static void dxc(const char *text, size_t size, char **words, int count) {
    static Compiler *compiler;
    if (!compiler) {
        HRESULT (*create)(const GUID *, const GUID *, Compiler **) = function("dxcompiler.dll", "DxcCreateInstance");
        require(SUCCEEDED(create(&DXC_CLASS, &COMPILER_3, &compiler)), "DXC makes no compiler");
    }
    wchar_t *arguments[MOST_ARGUMENTS];
    for (int i = 0; i < count; i++) {
        size_t length = strlen(words[i]) + 1;
        arguments[i] = malloc(length * sizeof(wchar_t));
        mbstowcs(arguments[i], words[i], length);
    }
    Source source = {text, size, CP_UTF8};
    Result *result;
    HRESULT status = compiler->methods->compile(compiler, &source, arguments, count, NULL, &RESULT, &result);
    ID3DBlob *code = NULL, *messages = NULL;
    if (SUCCEEDED(status)) {
        result->methods->status(result, &status);
        result->methods->code(result, &code);
        result->methods->messages(result, &messages);
        result->methods->release(result);
    }
    answer(status, code, messages);
    for (int i = 0; i < count; i++) free(arguments[i]);
}

static void spirv(Code source) {
    int (*translate)(const Translation *, Code *, char **) = function("wined3d.dll", "vkd3d_shader_compile");
    void (*free_code)(Code *) = function("wined3d.dll", "vkd3d_shader_free_shader_code");
    require(translate && free_code, "this Wine has no vkd3d");
    Option option = {VKD3D_BUFFER_UAV, VKD3D_AS_STORAGE_BUFFER};
    Translation job = {0, NULL, source, VKD3D_DXBC, VKD3D_SPIRV, &option, 1, VKD3D_LOG_ERRORS, "shader"};
    Code words = {NULL, 0};
    char *messages = NULL;
    if (translate(&job, &words, &messages) < 0) return reply(0, messages, messages ? strlen(messages) : 0);
    reply(1, words.bytes, words.size);
    free_code(&words);
}

int main(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetUnhandledExceptionFilter(crashed);
    CreateThread(NULL, 0, watch, NULL, 0, NULL);
    static char line[1 << 17];
    while (fgets(line, sizeof line, stdin)) {
        char *words[MOST_ARGUMENTS];
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < MOST_ARGUMENTS; word = strtok(NULL, " \n"))
            words[count++] = word;
        require(count == 2 || count >= 4, "a request lacks words");
        size_t size = strtoul(words[0], NULL, 10);
        char *text = malloc(size + 1);
        require(text && fread(text, 1, size, stdin) == size, "a request lacks text");
        started = cpu_seconds();
        if (count == 2) spirv((Code){text, size});
        else if (strcmp(words[1], "fxc") == 0) fxc(text, size, words[2], words[3]);
        else dxc(text, size, words + 2, count - 2);
        free(text);
    }
    return 0;
}
