-- Whether sales let an order take units.

--include includes/bundles
--include includes/sales
--include includes/shortage

-- What an order asks of one sale. `beyond` is its first line that the quota has no room for.
local function new_claim(shop, id)
  return { id = id, sale = sales.get(shop, id), units = 0, beyond = false }
end

-- A claim on each sale that a line would count in, and the same by id. Nil for none.
local function claims_of(shop, order, lines, is_whole)
  local claims
  local named = is_whole and order.about.sale
  if named then
    local claim = new_claim(shop, named)
    claims = { claim, [named] = claim }
  end
  for index = 1, #lines do
    local line = lines[index]
    local id, item
    if not line.of then id, item = sale_for(shop, order, line.sku) end
    if id then
      local claim = claims and claims[id]
      if not claim then
        claim = new_claim(shop, id)
        if claims then claims[#claims + 1], claims[id] = claim, claim else claims = { claim, [id] = claim } end
      end
      claim.units = claim.units + line.quantity
      claim.beyond = claim.beyond or (item.sold + line.quantity > item.quota and line)
    end
  end
  return claims
end

local function window_or_quota_refusal(shop, order, claim)
  local sale = claim.sale
  if not sale then return { code = "not_found", what = "sale" } end
  if claim.units == 0 and order.version == 0 then return invalid("sale_sku_missing") end
  if sale.perBuyerLimit > 0 and not order.about.buyer then return invalid("buyer_missing") end
  if is_over(sale) then return { code = "sale_ended", sale = claim.id, atMs = sale.endsAtMs } end
  if sale.pausedEndsAtMs then return { code = "sale_paused", sale = claim.id } end
  if now_ms < sale.startsAtMs then return { code = "sale_not_started", sale = claim.id, atMs = sale.startsAtMs } end
  local line = claim.beyond
  if not line then return nil end
  local item, code = items_by_sale[sale][line.sku], skus.get(shop, line.sku).code
  return { code = "sale_sold_out", sale = claim.id, sku = code, requested = line.quantity, left = item.quota - item.sold }
end

-- `given_back` has the units that the order returns to each sale in the same step.
local function limit_refusal(shop, order, claim, given_back)
  local limit, own = claim.sale.perBuyerLimit, given_back and given_back[claim.id] or 0
  local is_counted = has_allowance(claim.sale, order)
  if limit == 0 and not is_counted then return nil end
  local used = allowances_in[claim.id].get(shop, buyer_of(order)) or 0
  if not is_counted and order.status ~= "expired" then
    -- An order from before the limit cannot grow past it.
    for _, line in ipairs(order.lines) do used = used + (line.sale == claim.id and line.quantity - line.cancelled or 0) end
  end
  if limit == 0 or claim.units <= own or used - own + claim.units <= limit then return nil end
  return { code = "buyer_limit", sale = claim.id, requested = claim.units, limit = limit, left = math.max(limit - used + own, 0) }
end

-- A bundle is no way round the sale that alone sells one of its parts, unless it is in that sale itself.
local function parts_sale_refusal(shop, order, lines)
  return check_lines(shop, lines, function(line)
    local sale = line.of and exclusive_sale_of(shop, line.sku)
    if not sale or sale == sale_for(shop, order, line.of) then return nil end
    return { code = "sku_in_sale", sale = sale, bundle = skus.get(shop, line.of).code }
  end)
end

local function units_by_sale(order, lines)
  local units = {}
  each_share(order, lines, unshipped, NEWEST_FIRST, function(own, share)
    if own.sale then units[own.sale] = (units[own.sale] or 0) + share end
  end)
  return units
end

-- Why the order could not take these lines now, or nil. They have their parts among them. Without the lines that it
-- gives up, which are `fewer`, they are all that it wants.
local function taking_refusal(operation, order, lines, fewer)
  local shop = operation.shop
  local shortage = stock_refusal(shop, order, lines, fewer)
  if shortage and shortage.code ~= "insufficient_stock" then return shortage end
  local in_sale = lines.has_bundles and parts_sale_refusal(shop, order, lines)
  if in_sale then return in_sale end
  local claims = claims_of(shop, order, lines, not fewer)
  if not claims then return shortage end
  local given_back = fewer and units_by_sale(order, fewer)

  for index = 1, #claims do
    local refusal = window_or_quota_refusal(shop, order, claims[index])
    if refusal then return refusal end
  end
  for index = 1, #claims do
    local claim = claims[index]
    local is_known = not has_allowance(claim.sale, order)
      or allowances_in[claim.id].peek(shop, buyer_of(order), operation.newBuyerAt) ~= nil
    -- MySQL is not asked about a buyer who gets nothing either way.
    if shortage and not is_known then return shortage end
  end
  for index = 1, #claims do
    local refusal = limit_refusal(shop, order, claims[index], given_back)
    if refusal then return refusal end
  end
  return shortage
end

-- Gives the lines that a new order comes to; or nil, and why it could not have them.
local function lines_of_new(operation, order)
  local lines, refusal = with_parts(operation.shop, operation.lines, MAX_ORDER_LINES)
  refusal = refusal or taking_refusal(operation, order, operation.preorder and let_wait(lines, true) or lines)
  return not refusal and lines or nil, refusal
end
