# A decoder whose sparse layers route each token to a few experts, by softmax unless a family says otherwise.
schema_version: 1
import: [decoder]

params:
  experts: count(['num_experts', 'num_local_experts'])
  active_experts: size('num_experts_per_tok')
  expert_inner: size('moe_intermediate_size')
  normalise_routing: flag('norm_topk_prob', false)
  moe_name: "'mlp'"
  expert_names: "['gate_proj', 'up_proj', 'down_proj']"

checks:
  - require(experts == 0 or active_experts <= experts, 'num_experts_per_tok (' + active_experts + ') is more than the ' + experts + ' experts')

modules:
  layer_kind(layer):
    - return 'sparse'

  routing_weights(scores, ids):
    - chosen = take_along(scores, ids)
    - return chosen / (row_sum(chosen) + 1e-20) if normalise_routing else chosen

  router(x):
    - scores = softmax(cast(probe(linear(x, experts, role='router'), 'text.layer*_router_logits'), 'f32'))
    - ids = top_k(scores, active_experts)
    - return [ids, routing_weights(scores, ids)]

  expert_linear(rows, ids, columns):
    - return expert_project(rows, ids, weight('weight', [experts, columns, rows.shape[-1]], dtype, 'linear'), experts)

  # In a checkpoint's names, the expert's index takes the place of the hash sign.
  routed_experts(x, ids, weights):
    - rows = dispatch(x, probe(ids, 'text.layer*_topk_indices'))
    - gate = expert_linear(rows, ids, expert_inner) as {'#.' + expert_names[0]}
    - up = expert_linear(rows, ids, expert_inner) as {'#.' + expert_names[1]}
    - y = expert_linear(activate(gate, activation) * up, ids, width) as {'#.' + expert_names[2]}
    - return combine(y, ids, probe(weights, 'text.layer*_topk_weights'), experts)

  sparse_mlp(x):
    - ids, weights = router(x) as gate
    - return routed_experts(x, ids, weights) as experts

  feed_forward(x, kind):
    - if: kind == 'dense'
      then: return gated_mlp(x, inner, mlp_bias, activation) as mlp
    - return probe(sparse_mlp(probe(x, 'text.layer*_moe_in')) as {moe_name}, 'text.layer*_moe')

sharding:
  model.layers.*.experts.*.{gate,up}_proj: expert_column
  model.layers.*.experts.*.down_proj: expert_row
