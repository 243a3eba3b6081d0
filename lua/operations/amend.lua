-- Sets what an order now wants, extends its hold, or both: all of it or none. An expired order is held again if a new
-- order could be. The bundles named as `items` swap the order's parts for those that they have now.
--
-- Replies  first match wins: order_not_found, id_reused, replayed, order_cancelled, order_closed, unsettled,
--          stale_order, exceeds_order (fewer than have shipped), invalid (no longer a bundle), any refusal of a new
--          order, sku_is_bundle (since it was ordered), invalid (too many lines or changes), applied

--include includes/holds
--include includes/sale_rules

-- Each rewrites the whole order, so they must have an end.
local MAX_AMENDED_VERSION = 1000

-- Parts follow their bundle.
local function wanted(line)
  return line.of and 0 or line.quantity - line.cancelled
end

-- Gives the units to add, the units to cancel, and by SKU what the order wanted before.
local function differences(order, lines)
  local more, fewer, asked = {}, {}, {}
  local before, by_sku = sum_lines(order, wanted)
  for _, line in ipairs(lines) do
    asked[line.sku] = line.quantity
    local added = line.quantity - (by_sku[line.sku] and by_sku[line.sku].quantity or 0)
    if added > 0 then more[#more + 1] = { sku = line.sku, quantity = added } end
  end
  for _, line in ipairs(before) do
    local dropped = line.quantity - (asked[line.sku] or 0)
    if dropped > 0 then fewer[#fewer + 1] = { sku = line.sku, quantity = dropped } end
  end
  return more, fewer, by_sku
end

-- The order keeps its own parts for a bundle while it wants any. Gives them with those of the bundles that it now
-- starts to want, and which those are; or nil if it wants more of one that has ceased to be a bundle.
local function recipes_after(shop, order, more, before)
  local recipes, is_plain, is_fresh = recipes_of(order), {}, {}
  for _, own in ipairs(order.lines) do is_plain[line_id(own)] = not own.is_bundle end
  for _, line in ipairs(more) do
    local key, sku = line.sku, skus.get(shop, line.sku)
    if sku and recipes[key] and not sku.parts then return nil end
    if sku and sku.parts and not before[key] and not is_plain[key] then recipes[key], is_fresh[key] = sku.parts, true end
  end
  return recipes, is_fresh
end

-- Finds for each addition the order's line that takes it, or a new one. Gives how many lines the order will have.
local function assign_lines(shop, order, more)
  local own_lines, count = {}, #order.lines
  for _, own in ipairs(order.lines) do own_lines[line_id(own) .. "\n" .. (own.sale or "")] = own end
  for _, line in ipairs(more) do
    local sale = not line.of and sale_for(shop, order, line.sku) or nil
    line.own = own_lines[line_id(line) .. "\n" .. (sale or "")]
    if not line.own then line.own, line.is_new, count = new_line(line, 0, sale), true, count + 1 end
  end
  return count
end

local function status_refusal(operation, order)
  if order.status == "cancelled" then return { code = "order_cancelled" } end
  if order.status == "shipped" then return { code = "order_closed" } end
  if order.about.checkout then return { code = "unsettled", checkout = order.about.checkout } end
  return stale_order(operation, order)
end

-- Gives the bundles that are to swap their parts, as the order wanted them and as it will; or nil and a refusal.
local function renewals(operation, order, lines, before)
  local shop, recipes, is_named, was, will_be = operation.shop, recipes_of(order), {}, {}, {}
  local refusal = check_lines(shop, operation.items or {}, function(item)
    is_named[item.sku] = true
    return not (recipes[item.sku] and before[item.sku]) and { code = "exceeds_order", requested = 1, left = 0 }
  end)
  for _, line in ipairs(lines) do
    if is_named[line.sku] and not refusal then
      refusal = not skus.get(shop, line.sku).parts and invalid("no_longer_bundle")
      was[#was + 1] = { sku = line.sku, quantity = before[line.sku].quantity }
      will_be[#will_be + 1] = { sku = line.sku, quantity = line.quantity }
    end
  end
  return was, will_be, refusal or was[1] and check_against_order(shop, order, was, unshipped)
end

-- As `with_parts`, but with the parts of all the `renewed` in place of those of their own lines' units.
local function with_renewed_parts(shop, lines, renewed, recipes)
  local expanded, all, is_renewed = with_parts(shop, lines, MAX_ORDER_LINES, recipes), { has_bundles = true }, {}
  if not renewed[1] then return expanded end
  for _, line in ipairs(renewed) do is_renewed[line.sku] = true end
  for _, line in ipairs(expanded) do all[#all + 1] = not is_renewed[line.of or ""] and line or nil end
  for _, line in ipairs(with_parts(shop, renewed, MAX_ORDER_LINES, recipes)) do all[#all + 1] = line.of and line end
  return all
end

-- Gives the lines to add, to cancel and to hold, each with its parts; or nil and a refusal.
local function plan_amendment(operation, order)
  local shop, lapsed, lines = operation.shop, order.status == "expired", operation.lines or sum_lines(order, wanted)
  local more, fewer, before = differences(order, lines)
  local recipes, is_fresh = recipes_after(shop, order, more, before)
  local was, will_be, refusal = renewals(operation, order, lines, before)
  refusal = check_against_order(shop, order, fewer, unshipped) or refusal or not recipes and invalid("no_longer_bundle")
  if refusal then return nil, refusal end
  for _, line in ipairs(will_be) do recipes[line.sku], is_fresh[line.sku] = skus.get(shop, line.sku).parts, true end
  lines, refusal = with_parts(shop, lines, MAX_ORDER_LINES, recipes)
  if refusal then return nil, refusal end

  more, fewer = with_renewed_parts(shop, more, will_be, recipes), with_renewed_parts(shop, fewer, was, recipes_of(order))
  if order.status == "paid" and #fewer + 2 * #more > MAX_STEP_ROWS and was[1] then return nil, too_many_rows(0) end
  local taken = let_wait(lapsed and lines or more, operation.preorder, lapsed and order.waiting)
  refusal = taking_refusal(operation, order, taken, not lapsed and fewer or nil)
    or (assign_lines(shop, order, more) > MAX_ORDER_LINES and invalid("too_many_lines"))
    or (order.version >= MAX_AMENDED_VERSION and invalid("too_many_amendments"))
  return { more = more, fewer = fewer, taken = taken, is_fresh = is_fresh }, refusal
end

function operations.amend(operation)
  return change_order_once(operation, function(order)
    local plan, refusal = nil, status_refusal(operation, order)
    if not refusal then plan, refusal = plan_amendment(operation, order) end
    if refusal then return refusal end

    local step, lapsed, paid = begin_step_once(operation), order.status == "expired", order.status == "paid"
    give_back(step, "cancel", order, plan.fewer)
    hold_lines(step, order, plan.taken)
    for _, own in ipairs(order.lines) do
      if own.of and plan.is_fresh[own.of] then own.per = 0 end
    end
    for _, line in ipairs(plan.more) do
      if line.is_new then order.lines[#order.lines + 1] = line.own end
      line.own.quantity, line.own.per = line.own.quantity + line.quantity, line.per
      if not lapsed then count_in_sale(step, order, line.own, line.quantity, paid and line.quantity or 0) end
      if paid then move_line(step, "pay", order, line, 0, (line.waiting or 0) - line.quantity, 0) end
    end
    if lapsed then join_sales(step, order) end
    if not paid and (lapsed or operation.extends) then order.status, order.expires_at_ms = "held", now_ms + operation.holdMs end
    close_if_nothing_left(order)
    save_order(step, operation.orderId, order)
    step.headline = { type = "order.amended" }
  end)
end
