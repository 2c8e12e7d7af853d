/** The first of the plans with the fewest multiplications. There must be one. */
export function cheapest<Plan extends { readonly cost: number }>(plans: readonly Plan[]): Plan {
  return plans.reduce((best, plan) => (plan.cost < best.cost ? plan : best));
}
