#include "shape/formats/mlir/op_formats.h"

#include <cstddef>
#include <optional>
#include <utility>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"

namespace tshape::mlir {
namespace {

struct Row {
  // Each separated by spaces. No names: every other operator of the dialects.
  absl::string_view dialects;
  absl::string_view names;
  absl::string_view format;
};

constexpr absl::string_view kHlo = "stablehlo mhlo";
constexpr absl::string_view kHloAndChlo = "stablehlo mhlo chlo";
constexpr absl::string_view kExecutor = "tf_executor";

// The first row that fits counts.
constexpr Row kRows[] = {
    {"builtin", "module", "&module"},
    {"builtin", "unrealized_conversion_cast", "%* :in (( to &results ))"},
    {"func tfr shape ml_program util", "func", "&function"},
    {"func tfr util", "call", "$callee ( %* ) :in"},
    {"func", "call_indirect", "% ( %* ) :in"},
    {"func", "constant", "{} $value :out"},
    {"func tfr shape stablehlo mhlo tf_device tf_executor sdy scf tensor "
     "ml_program util",
     "return yield fetch assuming_yield", "{} %* :in"},
    {"cf", "br", "&successor"},
    {"cf", "cond_br", "% , &successor , &successor"},
    {"cf", "assert", "% , $msg"},

    {"arith stablehlo mhlo chlo", "constant", "{} &constant"},
    {"arith", "cmpi cmpf", "$predicate , %* &flags :in >bool"},
    {"arith", "addui_extended subui_extended", "%* :out"},
    {"arith math", "mulsi_extended mului_extended sincos",
     "%* &flags :in >same >same"},
    {"math", "isfinite isinf isnan isnormal", "% &flags :in >bool"},
    {"math", "fpowi", "%* &flags :first >same"},
    {"math", "clampf", "% to [ %* ] &flags :in >same"},
    {"arith math", "", "%* &flags :in >same"},

    {"tensor", "dim", "{} %* :in >index"},
    {"tensor", "rank", "% :in >index"},
    {"tensor", "extract", "% [ %* ] :in >element"},
    {"tensor", "insert", "% into % [ %* ] :in >same"},
    {"tensor", "from_elements", "%* :out"},
    {"tensor", "empty", "( %* ) :out"},
    {"tensor", "splat", "% (( [ %* ] )) :out"},
    {"tensor", "reshape", "% ( % ) :in"},
    {"tensor", "concat", "dim ( $dim ) %* :in"},
    {"tensor", "extract_slice", "% &mixed_slice :in"},
    {"tensor", "insert_slice", "% into % &mixed_slice :in"},
    {"tensor", "pad", "% (( nofold )) low &low high &high &region :in"},
    {"tensor", "generate", "%* &region :out"},
    {"tensor", "expand_shape",
     "% $reassociation (( output_shape &output_shape )) :in"},
    {"tensor", "collapse_shape", "% $reassociation :in"},
    {"tensor", "cast bitcast", "% :in"},

    {"scf", "if", "% (( -> &results )) &region (( else &region ))"},
    {"scf", "for", "(( unsigned +unsignedCmp )) &for"},
    {"scf", "while", "&scf_while do &region (( attributes {} ))"},
    {"scf", "condition", "&condition"},

    {"shape", "const_shape", "{} $shape :out"},
    {"shape", "const_size", "$value >!shape.size"},
    {"shape", "const_witness", "$passing >!shape.witness"},
    {"shape", "cstr_require", "% , $msg >!shape.witness"},
    {"shape", "assuming_all cstr_broadcastable cstr_eq",
     "%* :in >!shape.witness"},
    {"shape", "is_broadcastable shape_eq", "%* :in >i1"},
    {"shape", "from_extents from_extent_tensor", "%* :in >!shape.shape"},
    {"shape", "index_to_size", "% >!shape.size"},
    {"shape", "size_to_index", "% :in >index"},
    {"shape", "value_of", "% :out"},
    {"shape", "with_shape", "%* :in >!shape.value_shape"},
    {"shape", "meet", "% , % (( , error = $error )) :in"},
    {"shape", "assuming", "% (( -> &results )) &region"},
    {"shape", "reduce", "( %* ) :in &region"},
    {"shape", "", "%* :in"},
    {"tfr", "get_shape get_length get_element_type", "% {} -> &results"},
    {"tfr", "constant", "$value {} -> &results"},

    {kExecutor, "graph", "&region &yielded"},
    {kExecutor, "island", "(( ( %* ) )) &body &yielded >!tf_executor.control"},
    {kExecutor, "Switch", "%* :first >same >same >!tf_executor.control"},
    {kExecutor, "_SwitchN",
     "% , % of $num_outs (( ( %* ) )) :first &each_way >!tf_executor.control"},
    {kExecutor, "Merge", "%* :in >same >tensor<i32> >!tf_executor.control"},
    {kExecutor, "Enter",
     "%* frame $frame_name (( parallel_iterations $parallel_iterations )) "
     "(( constant +is_constant )) :in >same >!tf_executor.control"},
    {kExecutor, "Exit LoopCond", "%* :in >same >!tf_executor.control"},
    {kExecutor, "NextIteration.Source",
     ":out >!tf_executor.token >!tf_executor.control"},
    {kExecutor, "NextIteration.Sink", "[ % ] %* :in"},
    {kExecutor, "ControlTrigger", "%* >!tf_executor.control"},
    {"tf_device", "replicate", "&replicate"},
    {"tf_device", "remote_run", "$host $callee ( %* ) :in"},
    {"tf_device", "send", "% $key $dst_host :in"},
    {"tf_device", "receive", "$key $src_host :out"},

    {"quant", "dcast qcast scast", "% :in"},
    {"tfl", "control_node", "(( ( %* ) )) &body &yielded >!tfl.control"},
    {"tfl", "", "(( ( )) %* (( ) )) :in >same"},

    {kHlo, "while", "&while"},
    {kHlo, "reduce", "&reduce"},
    {kHlo, "create_token replica_id partition_id tuple", "%* :out"},
    {kHlo, "optimization_barrier", "{} %* (( ( ) )) :both"},
    {kHlo, "iota", "dim = $iota_dimension :out"},
    {kHlo, "dynamic_iota", "% , dim = $iota_dimension :in"},
    {kHlo, "get_tuple_element", "% [ $index ] :in"},
    {kHlo, "compare", "$comparison_direction , %* (( , $compare_type )) :in"},
    {kHlo, "slice", "% &slice :in"},
    {kHlo, "dynamic_slice", "%* , sizes = $slice_sizes :in"},
    {kHlo, "broadcast", "% , sizes = $broadcast_sizes :in"},
    {kHlo, "broadcast_in_dim dynamic_broadcast_in_dim",
     "%* , dims = $broadcast_dimensions :in"},
    {kHlo, "cholesky", "% (( , lower = $lower )) :in >same"},
    {kHlo, "concatenate get_dimension_size set_dimension_size",
     "%* , dim = $dimension :in"},
    {kHlo, "composite", "$name %* (( ( &region ) )) :in"},
    {kHlo, "convolution",
     "( %* ) dim_numbers = &convolution_axes , window = &window :in"},
    {kHlo, "custom_call", "$call_target_name ( %* ) :in"},
    {kHlo, "dot", "%* (( , precision = $precision_config )) :in"},
    {kHlo, "dot_general",
     "%* , (( batching_dims = $lhs_batching_dimensions x "
     "$rhs_batching_dimensions , )) contracting_dims = "
     "$lhs_contracting_dimensions x $rhs_contracting_dimensions "
     "(( , precision = $precision_config )) (( , algorithm = $algorithm )) "
     ":in"},
    {kHlo, "einsum unary_einsum", "%* , config = $einsum_config :in"},
    {kHlo, "fft", "% , type = $fft_type , length = $fft_length :in"},
    {kHlo, "reverse", "% , dims = $dimensions :in >same"},
    {kHlo, "transpose", "% , dims = $permutation :in"},
    {kHlo, "pad",
     "%* , low = $edge_padding_low , high = $edge_padding_high , "
     "interior = $interior_padding :in"},
    {kHlo, "rng", "%* , distribution = $rng_distribution :in"},
    {kHlo, "rng_bit_generator", "% , algorithm = $rng_algorithm :in"},
    {kHlo, "reduce_precision", "% , format = $format :in >same"},
    {"mhlo", "trace", "% , $tag :in"},
    {"mhlo", "xla.rng_get_and_update_state", ">tensor<2xui64>"},
    {"mhlo chlo", "topk top_k",
     "( % , k = $k (( , largest = $largest )) (( , is_stable = $is_stable )) "
     ") :in"},
    {"mhlo chlo", "scan",
     "( %* ) inits ( %* ) dimension = $dimension (( attributes {} )) &region "
     ":in"},
    {kHloAndChlo, "", "%* :in >same"},

    {"sdy", "mesh", "$sym_name = $mesh"},
    {"sdy", "constant", "{} &constant"},
    {"sdy", "sharding_constraint reshard", "% $sharding :in >same"},
    {"sdy", "sharding_group", "% group_id = $group_id :in"},
    {"sdy", "propagation_barrier",
     "% allowed_direction = $allowed_direction :in >same"},
    {"sdy", "manual_computation",
     "( %* ) in_shardings = $in_shardings out_shardings = $out_shardings "
     "manual_axes = $manual_axes &arguments_and_region :in"},

    {"ml_program util", "global",
     "(( private )) (( public )) (( mutable )) $sym_name "
     "(( ( $value :in ) )) :in (( = $value :in ))"},
    {"ml_program util", "global_load global_load_const global.load",
     "(( immutable )) $global :out"},
    {"ml_program", "global_store", "$global = % :in"},
    {"util", "global.store", "% , $global :in"},
    {"util", "initializer", "(( attributes {} )) &region"},

    {"check", "expect_eq_const expect_almost_eq_const",
     "% , $value (( , tolerance = $tolerance ))"},
    {"interpreter", "probe", "% , probe_id = $probe_id :in >same"},
    {"interpreter", "print", "% :in"},
    {"check", "expect_serialized_eq",
     "% , probe_id = $probe_id (( , iter = $iter )) :in"},
    {"check", "expect_close",
     "%* , max_ulp_difference = $max_ulp_difference "
     "(( , min_ulp_difference = $min_ulp_difference )) :in"},
    {"check", "expect_eq expect_almost_eq",
     "%* (( , tolerance = $tolerance )) :in"},
};

}  // namespace

bool Lists(absl::string_view words, absl::string_view word) {
  for (size_t at = words.find(word); at != absl::string_view::npos;
       at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') &&
        (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

std::optional<absl::string_view> FindFormat(absl::string_view name) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(name, absl::MaxSplits('.', 1));
  for (const Row& row : kRows) {
    if (Lists(row.dialects, parts.first) &&
        (row.names.empty() || Lists(row.names, parts.second))) {
      return row.format;
    }
  }
  return std::nullopt;
}

absl::string_view FullName(absl::string_view name) {
  constexpr absl::string_view kWithShortNames[] = {
      "builtin.module", "builtin.unrealized_conversion_cast",
      "func.func",      "func.return",
      "func.call",      "func.call_indirect",
      "func.constant"};
  for (const absl::string_view full : kWithShortNames) {
    if (full.substr(full.find('.') + 1) == name) return full;
  }
  return name;
}

}  // namespace tshape::mlir
