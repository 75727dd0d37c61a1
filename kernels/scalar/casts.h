/* Casts to T from the narrow types, by way of its cast from cpg_i64. */

CPG_FUNCTION T F(cast_b8)(cpg_b8 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_i8)(cpg_i8 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_i16)(cpg_i16 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_i32)(cpg_i32 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_u8)(cpg_u8 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_u16)(cpg_u16 x) { return F(cast_i64)(x); }
CPG_FUNCTION T F(cast_u32)(cpg_u32 x) { return F(cast_i64)(x); }
