--include includes/records
--include includes/skus

-- A sale is {items: [{sku, quota, sold, paid}], perBuyerLimit (0 for none), startsAtMs, endsAtMs, exclusive, version,
-- fingerprint}. An allowance is the units that count against one buyer's limit in one sale.
local sales = resident_records(keys.sales)
local allowances = cached_records("allowance", tonumber, tostring)

local items_by_sale = {}

local function item_of(sale, key)
  if not items_by_sale[sale] then
    items_by_sale[sale] = {}
    for _, item in ipairs(sale.items) do items_by_sale[sale][item.sku] = item end
  end
  return items_by_sale[sale][key]
end

local function is_over(sale)
  return now_ms >= sale.endsAtMs
end

local function unended_sales(shop, sku, at_ms)
  local ids = {}
  for _, id in ipairs(sku.sales or {}) do
    local sale = sales.get(shop, id)
    if sale and sale.endsAtMs > (at_ms or now_ms) then ids[#ids + 1] = id end
  end
  return ids
end

-- The id of the sale in which units of this SKU count, if the order takes them now.
local function sale_for(shop, order, key)
  local named = order.about.sale and sales.get(shop, order.about.sale)
  if named and item_of(named, key) then return order.about.sale end
  -- No sale can follow an exclusive one until that has ended, so only the latest can be one.
  local ids = skus.get(shop, key).sales
  local latest = ids and sales.get(shop, ids[#ids])
  return latest and latest.exclusive and not is_over(latest) and item_of(latest, key) and ids[#ids] or nil
end

local function allowance_id(order, sale_id)
  return sale_id .. "\n" .. (order.about.buyerKey or order.about.buyer)
end

-- Keeps the quota and the buyer's allowance in step with one line of an order.
local function count_in_sale(step, order, line, sold_change, paid_change)
  local sale = line.sale and sales.get(step.shop, line.sale)
  if not sale then return end
  local item = item_of(sale, line.sku)
  item.sold, item.paid, sale.version = item.sold + sold_change, item.paid + paid_change, sale.version + 1
  sales.put(step.shop, line.sale, sale)
  -- See `PackedCount` in log.ts.
  local count = { line.sale, line.sku, sold_change, paid_change, item.sold, nil, nil }
  step.counts = step.counts or {}
  step.counts[#step.counts + 1] = count
  if sale.perBuyerLimit == 0 or sold_change == 0 then return end

  local id = allowance_id(order, line.sale)
  local before = allowances.get(step.shop, id)
  local after = math.max((before or 0) + sold_change, 0)
  count[6], count[7] = before, after
  allowances.put(step.shop, id, after)
end

local function save_sale(step, id, sale)
  sale.version = sale.version + 1
  sales.put(step.shop, id, sale)
  step.saleId, step.sale = id, copy_of(sale)
end

local function sale_reply(code, shop, sale)
  return { code = code, sale = copy_of(sale), codes = codes_of(shop, sale.items) }
end
