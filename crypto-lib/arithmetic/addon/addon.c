/*
 * A register machine on the OpenSSL inside Node. `../native-machine.ts` is its only caller, and checks
 * that operands are reduced. Registers hold Montgomery forms. Words are taken to be little-endian:
 * on any other processor the self-test fails.
 */
#include <node_api.h>
#include <openssl/bn.h>
#include <stdlib.h>
#include <string.h>

#include "jacobi.h"

#define MOST_WORDS 64
/* As an instruction's second operand, it makes the instruction a copy. */
#define NO_REGISTER UINT32_MAX

typedef struct {
  BN_CTX *context;
  BN_MONT_CTX *montgomery;
  BIGNUM *modulus, *operand, *exponent, *result, **registers;
  uint32_t register_count;
  uint64_t modulus_words[MOST_WORDS + 1];
  size_t words;
} Machine;

#define ENSURE(condition)                                         \
  if (!(condition)) {                                             \
    napi_throw_error(env, NULL, "The native arithmetic failed."); \
    return NULL;                                                  \
  }

/* Declares `given`, the arguments, and `machine`, which is the first of them. */
#define ARGUMENTS(count)                                                          \
  napi_value given[count];                                                        \
  size_t given_count = count;                                                     \
  Machine *machine;                                                               \
  ENSURE(napi_get_cb_info(env, info, &given_count, given, NULL, NULL) == napi_ok) \
  ENSURE(napi_get_value_external(env, given[0], (void **)&machine) == napi_ok)

/* `words` must have room for MOST_WORDS. */
static bool to_words(napi_env env, napi_value value, uint64_t *words, size_t *count) {
  int negative;
  *count = MOST_WORDS;
  return napi_get_value_bigint_words(env, value, &negative, count, words) == napi_ok && !negative &&
         *count <= MOST_WORDS;
}

static bool to_number(napi_env env, napi_value value, BIGNUM *number) {
  uint64_t words[MOST_WORDS];
  size_t count;
  return to_words(env, value, words, &count) && BN_lebin2bn((unsigned char *)words, 8 * count, number);
}

static napi_value result_of(napi_env env, Machine *machine) {
  uint64_t words[MOST_WORDS];
  napi_value value;
  ENSURE(BN_bn2lebinpad(machine->result, (unsigned char *)words, 8 * machine->words) >= 0)
  ENSURE(napi_create_bigint_words(env, 0, machine->words, words, &value) == napi_ok)
  return value;
}

/* NULL unless the register is reserved. */
static BIGNUM *register_at(Machine *machine, uint32_t index) {
  if (index >= machine->register_count) return NULL;
  if (!machine->registers[index]) machine->registers[index] = BN_new();
  return machine->registers[index];
}

static BIGNUM *register_named(napi_env env, Machine *machine, napi_value name) {
  uint32_t index;
  return napi_get_value_uint32(env, name, &index) == napi_ok ? register_at(machine, index) : NULL;
}

static void destroy(napi_env env, void *data, void *hint) {
  Machine *machine = data;
  for (uint32_t index = 0; index < machine->register_count; index++) BN_clear_free(machine->registers[index]);
  BIGNUM *own[] = {machine->modulus, machine->operand, machine->exponent, machine->result};
  for (size_t index = 0; index < sizeof own / sizeof *own; index++) BN_clear_free(own[index]);
  BN_MONT_CTX_free(machine->montgomery);
  BN_CTX_free(machine->context);
  free(machine->registers);
  free(machine);
}

static napi_value create(napi_env env, napi_callback_info info) {
  napi_value modulus, handle;
  size_t count = 1;
  Machine *machine;
  ENSURE(napi_get_cb_info(env, info, &count, &modulus, NULL, NULL) == napi_ok)
  ENSURE(machine = calloc(1, sizeof *machine))
  ENSURE(napi_create_external(env, machine, destroy, NULL, &handle) == napi_ok)
  ENSURE((machine->context = BN_CTX_new()) && (machine->montgomery = BN_MONT_CTX_new()))
  ENSURE((machine->modulus = BN_new()) && (machine->operand = BN_new()))
  ENSURE((machine->exponent = BN_new()) && (machine->result = BN_new()))
  ENSURE(to_words(env, modulus, machine->modulus_words, &machine->words))
  ENSURE(to_number(env, modulus, machine->modulus) && BN_is_odd(machine->modulus))
  ENSURE(BN_MONT_CTX_set(machine->montgomery, machine->modulus, machine->context))
  return handle;
}

static napi_value reserve(napi_env env, napi_callback_info info) {
  ARGUMENTS(2)
  uint32_t count, before = machine->register_count;
  ENSURE(napi_get_value_uint32(env, given[1], &count) == napi_ok && count > before)
  BIGNUM **registers = realloc(machine->registers, count * sizeof *registers);
  ENSURE(registers)
  memset(registers + before, 0, (count - before) * sizeof *registers);
  machine->registers = registers;
  machine->register_count = count;
  return NULL;
}

static napi_value load(napi_env env, napi_callback_info info) {
  ARGUMENTS(3)
  BIGNUM *target = register_named(env, machine, given[1]);
  ENSURE(target && to_number(env, given[2], machine->operand))
  ENSURE(BN_to_montgomery(target, machine->operand, machine->montgomery, machine->context))
  return NULL;
}

static napi_value read_register(napi_env env, napi_callback_info info) {
  ARGUMENTS(2)
  BIGNUM *source = register_named(env, machine, given[1]);
  ENSURE(source && BN_from_montgomery(machine->result, source, machine->montgomery, machine->context))
  return result_of(env, machine);
}

/* Runs the first `length` words of a program. An instruction is three registers: target, a and b. */
static napi_value run(napi_env env, napi_callback_info info) {
  ARGUMENTS(3)
  napi_typedarray_type type;
  size_t capacity;
  uint32_t *program, length;
  ENSURE(napi_get_typedarray_info(env, given[1], &type, &capacity, (void **)&program, NULL, NULL) == napi_ok)
  ENSURE(napi_get_value_uint32(env, given[2], &length) == napi_ok)
  ENSURE(type == napi_uint32_array && length <= capacity && length % 3 == 0)
  for (uint32_t *next = program; next < program + length; next += 3) {
    BIGNUM *target = register_at(machine, next[0]), *a = register_at(machine, next[1]);
    ENSURE(target && a)
    if (next[2] == NO_REGISTER) {
      ENSURE(BN_copy(target, a))
    } else {
      /* OpenSSL squares if both operands are the same object. */
      BIGNUM *b = register_at(machine, next[2]);
      ENSURE(b && BN_mod_mul_montgomery(target, a, b, machine->montgomery, machine->context))
    }
  }
  return NULL;
}

/* Time and memory accesses depend on the exponent's length in words, and not on its bits. */
static napi_value secret_power(napi_env env, napi_callback_info info) {
  ARGUMENTS(3)
  ENSURE(to_number(env, given[1], machine->operand) && to_number(env, given[2], machine->exponent))
  int done = BN_mod_exp_mont_consttime(machine->result, machine->operand, machine->exponent, machine->modulus,
                                       machine->context, machine->montgomery);
  BN_clear(machine->exponent);
  ENSURE(done)
  return result_of(env, machine);
}

/* Gives `undefined` where `jacobi_symbol` cannot decide. */
static napi_value jacobi(napi_env env, napi_callback_info info) {
  ARGUMENTS(2)
  uint64_t modulus[MOST_WORDS + 1], value[MOST_WORDS + 1] = {0};
  size_t count;
  napi_value answer = NULL;
  ENSURE(to_words(env, given[1], value, &count) && count <= machine->words)
  memcpy(modulus, machine->modulus_words, sizeof modulus);
  int symbol = jacobi_symbol(modulus, value, machine->words);
  ENSURE(symbol == UNDECIDED || napi_create_int32(env, symbol, &answer) == napi_ok)
  return answer;
}

NAPI_MODULE_INIT() {
  napi_property_descriptor functions[] = {
      {"create", .method = create}, {"reserve", .method = reserve},
      {"load", .method = load},     {"read", .method = read_register},
      {"run", .method = run},       {"secretPower", .method = secret_power},
      {"jacobi", .method = jacobi},
  };
  ENSURE(napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions) == napi_ok)
  return exports;
}
