/* SPIR-V's instructions on memory and pointers, and the decorations that change a layout. */
#include "utests/lib/spirv_rows.h"

#define ROW(...) OCL_SPIRV_ROW(table, __VA_ARGS__)
#define SECOND "$second = OpInBoundsPtrAccessChain %global_u32 $cell %u32_1;"

static void access_chains(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(
        &table->module, "%s",
        "%array = OpTypeArray %u32 %u32_4; %primes = OpConstantComposite %array %u32_2 %u32_3 "
        "%u32_5 %u32_7;"
        "%table = OpVariable %constant_array UniformConstant %primes; OpDecorate %table Constant");
    ROW("Constant",
        "$n = OpBitwiseAnd %u32 %i %u32_3; $p = OpAccessChain %constant_u32 %table $n; $r = OpLoad "
        "%u32 $p",
        ((const cl_uint[]){2, 3, 5, 7})[i % 4]);
    ROW("initializer",
        "$v = OpVariable %private_array Function %primes; $n = OpBitwiseAnd %u32 %i %u32_3;"
        "$p = OpInBoundsAccessChain %private_u32 $v $n; OpStore $p %x;"
        "$q = OpInBoundsAccessChain %private_u32 $v %u32_2; $r = OpLoad %u32 $q",
        i % 4 == 2 ? x : 5);
    ROW("OpPtrAccessChain",
        "$p = OpPtrAccessChain %global_u32 $cell %u32_4; $q = OpPtrAccessChain %global_u32 $p "
        "%u32_0xfffffffd;"
        "$r = OpLoad %u32 $q Volatile|Aligned 4",
        y);
    ROW("OpConvertUToPtr",
        "$a = OpConvertPtrToU %size $cell; $n = OpIAdd %size $a %size_4;"
        "$p = OpConvertUToPtr %global_u32 $n; $r = OpLoad %u32 $p",
        y);
    ROW("OpCopyMemorySized",
        SECOND "OpCopyMemorySized $cell $second %size_2; $r = OpLoad %u32 $cell",
        (x & 0xffff0000) | (y & 0xffff));
    ROW("OpLifetimeStart",
        "$v = OpVariable %private_u32 Function; OpLifetimeStart $v 0; OpStore $v %y;"
        "$r = OpLoad %u32 $v; OpLifetimeStop $v 0",
        y);
    ROW("vloadn",
        "$v = OpExtInst %u32x3 %std vloadn %size_1 $cell 3; $r = OpCompositeExtract %u32 $v 2", y);
    ROW("vstoren",
        "$v = Vector %u32x3 %u32_1 %i %u32_1; $s = OpExtInst %void %std vstoren $v "
        "%size_1 $cell;"
        "$p = OpInBoundsPtrAccessChain %global_u32 $cell %u32_4; $r = OpLoad %u32 $p",
        i);
    ROW("prefetch", "$s = OpExtInst %void %std prefetch $cell %size_2; $r = OpLoad %u32 $cell", x);
}

static void copy(struct ocl_spirv_rows *table)
{
    ROW("OpCopyMemory", SECOND "OpCopyMemory $cell $second; $r = OpLoad %u32 $cell", y);
}

#define SECOND_MEMBER(type)                                                                        \
    "$s = OpBitcast %global_" type " $cell;"                                                       \
    "$p = OpInBoundsAccessChain %global_u32 $s %u32_1; $r = OpLoad %u32 $p Aligned 1"

static void layout(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, "%s",
                  "%padded = OpTypeStruct %u8 %u32; %packed = OpTypeStruct %u8 %u32; OpDecorate "
                  "%packed CPacked");
    ROW("padded", SECOND_MEMBER("padded"), y);
    ROW("CPacked", SECOND_MEMBER("packed"), x >> 8 | y << 24);
}

/* These only tell the compiler what is true of a pointer, so they must not change the result. */
#define PROMISE(name, decoration)                                                                  \
    ROW(name,                                                                                      \
        "$p = OpInBoundsPtrAccessChain %global_u32 $cell %u32_4;" decoration ";"                   \
        "$q = OpInBoundsPtrAccessChain %global_u32 $p %u32_1; $r = OpLoad %u32 $q",                \
        y)

static void promises(struct ocl_spirv_rows *table)
{
    PROMISE("Alignment", "OpDecorate $p Alignment 16");
    PROMISE("MaxByteOffset", "OpDecorate $p MaxByteOffset 8");
}

static void promises_by_id(struct ocl_spirv_rows *table)
{
    PROMISE("AlignmentId", "OpDecorateId $p AlignmentId %u32_16");
    PROMISE("MaxByteOffsetId", "OpDecorateId $p MaxByteOffsetId %u32_8");
}

/* A kernel's struct member can have no decoration that changes a result. */
static void member_decoration(struct ocl_spirv_rows *table)
{
    ROW("OpMemberDecorate",
        "%noted = OpTypeStruct %u8 %u32; OpMemberDecorate %noted 1 UserSemantic "
        "\"note\";" SECOND_MEMBER("noted"),
        y);
}

static void member_group(struct ocl_spirv_rows *table)
{
    ROW("OpGroupMemberDecorate",
        "%group = OpDecorationGroup; %noted = OpTypeStruct %u8 %u32;"
        "OpGroupMemberDecorate %group %noted 1;" SECOND_MEMBER("noted"),
        y);
}

static void size_of(struct ocl_spirv_rows *table)
{
    ROW("OpSizeOf", "$p = OpBitcast %global_u16x4 $cell; $r = OpSizeOf %u32 $p", 8);
}

static void decoration_group(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, "%s",
                  "OpDecorate %group CPacked; %group = OpDecorationGroup;"
                  "OpGroupDecorate %group %packed; %packed = OpTypeStruct %u8 %u32");
    ROW("OpGroupDecorate", SECOND_MEMBER("packed"), x >> 8 | y << 24);
}

static void by_value(struct ocl_spirv_rows *table)
{
    ocl_spirv_add(&table->module, "%s",
                  "%box = OpTypeStruct %u32; %takes_box = OpTypeFunction %void %private_box; "
                  "OpDecorate %copy FuncParamAttr ByVal;"
                  "%spoil = OpFunction %void None %takes_box; %copy = OpFunctionParameter "
                  "%private_box; %top = OpLabel;"
                  "%member = OpInBoundsAccessChain %private_u32 %copy %u32_0; OpStore %member "
                  "%u32_99; OpReturn; OpFunctionEnd");
    ROW("ByVal",
        "$v = OpVariable %private_box Function; $p = OpInBoundsAccessChain %private_u32 $v %u32_0; "
        "OpStore $p %x;"
        "$call = OpFunctionCall %void %spoil $v; $r = OpLoad %u32 $p",
        x);
}

static void linked_list(struct ocl_spirv_rows *table)
{
    ROW("OpTypeForwardPointer",
        "OpTypeForwardPointer $link CrossWorkgroup; $node = OpTypeStruct %u32 $link;"
        "$link = OpTypePointer CrossWorkgroup $node; $at_link = OpTypePointer CrossWorkgroup $link;"
        "$n = OpBitcast $link $cell; $p = OpInBoundsAccessChain $at_link $n %u32_1; OpStore $p $n;"
        "$next = OpLoad $link $p; $q = OpInBoundsAccessChain %global_u32 $next %u32_0; $r = OpLoad "
        "%u32 $q",
        x);
    ROW("OpTypeOpaque",
        "%hidden = OpTypeOpaque \"hidden\"; $h = OpBitcast %global_hidden $cell;"
        "$p = OpBitcast %global_u32 $h; $r = OpLoad %u32 $p",
        x);
}

#define EITHER                                                                                     \
    "$n = OpBitwiseAnd %u32 %i %u32_3; $p = OpInBoundsPtrAccessChain %global_u32 $cell $n;" SECOND

static void pointer_comparisons(struct ocl_spirv_rows *table)
{
    ROW("OpPtrEqual", EITHER "$b = OpPtrEqual %bool $p $second" OCL_SPIRV_TRUTH, i % 4 == 1);
    ROW("OpPtrNotEqual", EITHER "$b = OpPtrNotEqual %bool $p $second" OCL_SPIRV_TRUTH, i % 4 != 1);
}

/* A result that is wider than its type overwrites the second integer of the cell. */
#define STORED_DIFFERENCE EITHER "$d = OpPtrDiff %u32 $p $second; OpStore $cell $d;"

static void pointer_difference(struct ocl_spirv_rows *table)
{
    ROW("OpPtrDiff", STORED_DIFFERENCE "$r = OpLoad %u32 $cell", i % 4 - 1);
    ROW("result_width", STORED_DIFFERENCE "$r = OpLoad %u32 $second Volatile", y);
}

#define GENERIC "$g = OpPtrCastToGeneric %generic_u32 $cell;"

static void generic_pointers(struct ocl_spirv_rows *table)
{
    ROW("OpGenericCastToPtr", GENERIC "$p = OpGenericCastToPtr %global_u32 $g; $r = OpLoad %u32 $p",
        x);
    ROW("OpGenericCastToPtrExplicit",
        GENERIC
        "$p = OpGenericCastToPtrExplicit %global_u32 $g CrossWorkgroup; $r = OpLoad %u32 $p",
        x);
}

static void generic_semantics(struct ocl_spirv_rows *table)
{
    ROW("OpGenericPtrMemSemantics",
        GENERIC "$s = OpGenericPtrMemSemantics %u32 $g; $r = OpBitwiseAnd %u32 $s %u32_0x200",
        0x200);
}

/* Relaxed, at the scope of the device or the work-group, whichever every such device has. The
 * result tells the old value from the new. */
#define ATOMIC(opcode, operands, model)                                                            \
    ROW(#opcode,                                                                                   \
        ocl_format("$old = " #opcode " %%u32 $cell %s %%u32_0 %s; $new = OpLoad %%u32 $cell;"      \
                   "$thrice = OpIMul %%u32 $old %%u32_3; $r = OpIAdd %%u32 $thrice $new",          \
                   scope, operands),                                                               \
        3 * x + (model))

static void atomics(struct ocl_spirv_rows *table)
{
    const char *scope = ocl_has_version(2, 0) ? "%u32_2" : "%u32_1";
    ATOMIC(OpAtomicLoad, "", x);
    ATOMIC(OpAtomicExchange, "%y", y);
    ATOMIC(OpAtomicCompareExchange, "%u32_0 %i %y", x == y ? i : x);
    ATOMIC(OpAtomicCompareExchangeWeak, "%u32_0 %i %y",
           x == y ? i : x); /* never fails spuriously */
    ATOMIC(OpAtomicIIncrement, "", x + 1);
    ATOMIC(OpAtomicIDecrement, "", x - 1);
    ATOMIC(OpAtomicIAdd, "%y", x + y);
    ATOMIC(OpAtomicISub, "%y", x - y);
    ATOMIC(OpAtomicSMin, "%y", (cl_int)x < (cl_int)y ? x : y);
    ATOMIC(OpAtomicSMax, "%y", (cl_int)x > (cl_int)y ? x : y);
    ATOMIC(OpAtomicUMin, "%y", x < y ? x : y);
    ATOMIC(OpAtomicUMax, "%y", x > y ? x : y);
    ATOMIC(OpAtomicAnd, "%y", x & y);
    ATOMIC(OpAtomicOr, "%y", x | y);
    ATOMIC(OpAtomicXor, "%y", x ^ y);
    /* Translators from LLVM put a cast right before the instruction. */
    ROW("exchange_after_cast",
        ocl_format("$bytes = OpBitcast %%global_u8 $cell; $p = OpBitcast %%global_u32 $bytes;"
                   "$old = OpAtomicCompareExchange %%u32 $p %s %%u32_0 %%u32_0 %%i %%x;"
                   "$new = OpLoad %%u32 $cell; $r = OpISub %%u32 $old $new",
                   scope),
        x - i);
    ROW("OpAtomicStore",
        ocl_format("OpAtomicStore $cell %s %%u32_0 %%y; $r = OpLoad %%u32 $cell", scope), y);
}

static void atomic_flag(struct ocl_spirv_rows *table)
{
    ocl_require_version(2, 0);
    ROW("OpAtomicFlagTestAndSet",
        "OpAtomicFlagClear $cell %u32_2 %u32_0; $clear = OpAtomicFlagTestAndSet %bool $cell %u32_2 "
        "%u32_0;"
        "$set = OpAtomicFlagTestAndSet %bool $cell %u32_2 %u32_0; $once = OpSelect %u32 $clear "
        "%u32_2 %u32_0;"
        "$r = OpSelect %u32 $set $once %u32_7",
        0);
}

static const struct ocl_spirv_family families[] = {OCL_SPIRV_FAMILY(access_chains, 0),
                                                   OCL_SPIRV_FAMILY(copy, 0),
                                                   OCL_SPIRV_FAMILY(layout, 0),
                                                   OCL_SPIRV_FAMILY(decoration_group, 0),
                                                   OCL_SPIRV_FAMILY(promises, 1),
                                                   OCL_SPIRV_FAMILY(promises_by_id, 2),
                                                   OCL_SPIRV_FAMILY(member_decoration, 4),
                                                   OCL_SPIRV_FAMILY(member_group, 0),
                                                   OCL_SPIRV_FAMILY(size_of, 1),
                                                   OCL_SPIRV_FAMILY(by_value, 0),
                                                   OCL_SPIRV_FAMILY(linked_list, 0),
                                                   OCL_SPIRV_FAMILY(pointer_comparisons, 4),
                                                   OCL_SPIRV_FAMILY(pointer_difference, 4),
                                                   OCL_SPIRV_FAMILY(generic_pointers, 0),
                                                   OCL_SPIRV_FAMILY(generic_semantics, 0),
                                                   OCL_SPIRV_FAMILY(atomics, 0),
                                                   OCL_SPIRV_FAMILY(atomic_flag, 0)};

OCL_NAMED_CASE(memory, "spirv_memory", NULL, "SPIR-V's pointers, layouts, copies and atomics.")
{
    ocl_spirv_declare_families(families, OCL_COUNT(families));
}

OCL_CLAUSE("SPIR-V, Memory Instructions; Atomic Instructions; Decoration")
