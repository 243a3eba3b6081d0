-- What scheduling, editing and ending a sale share.

--include includes/sales
--include includes/forgetting

-- As in limits.ts. A SKU lists them, and a new one reads them all.
local MAX_SALES_OF_SKU = 100

-- The ids that a SKU's list keeps, without `id`.
local function other_sales(shop, key, id)
  local others = {}
  for _, other in ipairs(unended_sales(shop, skus.get(shop, key), now_ms - KEEP_ENDED_MS)) do
    if other ~= id then others[#others + 1] = other end
  end
  return others
end

-- Why these items could not join the sale, or nil. An exclusive one shares its SKUs with no other that has not ended.
local function joining_refusal(shop, id, sale, items)
  local refusal = check_skus(shop, items, function(_, sku)
    local other = unended_sales(shop, sku)[1]
    return other and (sale.exclusive or sales.get(shop, other).exclusive) and { code = "sku_in_sale", sale = other }
  end, true)
  if refusal then return refusal end
  for _, item in ipairs(items) do
    if #other_sales(shop, item.sku, id) >= MAX_SALES_OF_SKU then return invalid("too_many_sales") end
  end
end

local function list_on_skus(shop, id, items, is_listed)
  for _, item in ipairs(items) do
    local sku, ids = skus.get(shop, item.sku), other_sales(shop, item.sku, id)
    ids[#ids + 1] = is_listed and id or nil
    sku.sales = ids[1] and ids
    skus.put(shop, item.sku, sku)
  end
end

-- As `rulesOf` in sale.ts.
local function rules_of(sale)
  local quotas = {}
  for index, item in ipairs(sale.items) do quotas[index] = { item.sku, item.quota } end
  return {
    quotas = quotas, perBuyerLimit = sale.perBuyerLimit, startsAtMs = sale.startsAtMs,
    endsAtMs = sale.pausedEndsAtMs or sale.endsAtMs, paused = sale.pausedEndsAtMs and true,
  }
end

-- `before` has the rules of a sale that was there already.
local function save_sale(operation, sale, before)
  local step, records = begin_step(operation), before and sales or current_sales
  if before then
    sale.edits, step.headline = (sale.edits or 0) + 1, { type = "sale.changed", before = before, ends = is_over(sale) or nil }
  end
  sale.version = sale.version + 1
  records.put(step.shop, operation.saleId, sale)
  step.saleId, step.sale = operation.saleId, copy_of(sale)
end

local function sale_reply(code, shop, sale)
  return { code = code, sale = copy_of(sale), codes = codes_of(shop, sale.items) }
end
