-- Whether sales let an order take units.

--include includes/sales

local function may_be_in_sale(shop, order, lines)
  for _, line in ipairs(lines) do
    if skus.get(shop, line.sku).sales then return true end
  end
  return order.about.sale ~= nil
end

local function claim_on(claims, shop, id)
  if not claims[id] then
    claims[id] = { id = id, sale = sales.get(shop, id), lines = {}, units = 0 }
    claims[#claims + 1] = claims[id]
  end
  return claims[id]
end

-- Sorts the lines by the sale that each would count in: [{id, sale, lines, units}], and the same by id.
local function claims_of(shop, order, lines, is_whole)
  local claims = {}
  if is_whole and order.about.sale then claim_on(claims, shop, order.about.sale) end
  for _, line in ipairs(lines) do
    local id = sale_for(shop, order, line.sku)
    if id then
      local claim = claim_on(claims, shop, id)
      claim.lines[#claim.lines + 1], claim.units = line, claim.units + line.quantity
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
  if now_ms < sale.startsAtMs then return { code = "sale_not_started", sale = claim.id, atMs = sale.startsAtMs } end
  for _, line in ipairs(claim.lines) do
    local item = item_of(sale, line.sku)
    if item.sold + line.quantity > item.quota then
      local code = skus.get(shop, line.sku).code
      return { code = "sale_sold_out", sale = claim.id, sku = code, requested = line.quantity, left = item.quota - item.sold }
    end
  end
end

-- `given_back` has the units that the order returns to each sale in the same step.
local function limit_refusal(shop, order, claim, given_back)
  local limit, own = claim.sale.perBuyerLimit, given_back and given_back[claim.id] or 0
  if limit == 0 then return nil end
  local used = allowances.get(shop, allowance_id(order, claim.id)) or 0
  if claim.units <= own or used - own + claim.units <= limit then return nil end
  return { code = "buyer_limit", sale = claim.id, requested = claim.units, limit = limit, left = math.max(limit - used + own, 0) }
end

local function shortage_of(line, sku)
  return sku.available < line.quantity and { code = "insufficient_stock", requested = line.quantity, available = sku.available }
end

-- Why the order could not take these lines now, or nil. Without `given_back` they are all that it wants.
local function taking_refusal(operation, order, lines, given_back)
  local shop = operation.shop
  local shortage = check_skus(shop, lines, shortage_of)
  if shortage and shortage.code == "sku_not_found" then return shortage end
  if not may_be_in_sale(shop, order, lines) then return shortage end

  local claims = claims_of(shop, order, lines, not given_back)
  for _, claim in ipairs(claims) do
    local refusal = window_or_quota_refusal(shop, order, claim)
    if refusal then return refusal end
  end
  for _, claim in ipairs(claims) do
    local is_known = claim.sale.perBuyerLimit == 0
      or allowances.peek(shop, allowance_id(order, claim.id), operation.newBuyerAt) ~= nil
    -- MySQL is not asked about a buyer who gets nothing either way.
    if shortage and not is_known then return shortage end
  end
  for _, claim in ipairs(claims) do
    local refusal = limit_refusal(shop, order, claim, given_back)
    if refusal then return refusal end
  end
  return shortage
end
