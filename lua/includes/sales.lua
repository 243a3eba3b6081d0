--include includes/records
--include includes/skus

-- A sale is {items: [{sku, quota, sold, paid}], perBuyerLimit (0 for none), startsAtMs, endsAtMs, exclusive, version,
-- fingerprint}, and once it is edited, what else `SaleTerms` in sale.ts has. An allowance is the units that count
-- against one buyer's limit in one sale.
-- Redis has every sale until some time after its end. From then on it is only cached, for the orders that name it.
local current_sales = resident_records(keys.sales)
local past_sales = cached_records("sale", cjson.decode, cjson.encode)
local sales = {}

function sales.peek(shop, id)
  return current_sales.get(shop, id) or past_sales.peek(shop, id)
end

function sales.get(shop, id)
  return current_sales.get(shop, id) or past_sales.get(shop, id)
end

function sales.put(shop, id, sale)
  local records = current_sales.get(shop, id) and current_sales or past_sales
  records.put(shop, id, sale)
end

-- By the sale, and in it by SKU.
local items_by_sale = made_on_use(function(sale)
  local items = {}
  for _, item in ipairs(sale.items) do items[item.sku] = item end
  return items
end)

-- Counts are small and repeat, and Lua is slow to write a number out.
local units_texts = made_on_use(tostring)

-- By the sale's id, and in it by `buyer_of`.
local allowances_in = made_on_use(function(sale_id)
  return cached_records("allowance", tonumber, function(units) return units_texts[units] end, sale_id .. "\n")
end)

local function buyer_of(order)
  return order.about.buyerKey or order.about.buyer
end

-- A limit that is added later cannot count the orders before it. One that is removed goes on counting, for its return.
local function has_allowance(sale, order)
  local from_ms = sale.countsFromMs or (sale.perBuyerLimit > 0 and 0)
  return from_ms and order.created_at_ms >= from_ms and order.about.buyer
end

local function is_over(sale)
  return now_ms >= sale.endsAtMs
end

local function unended_sales(shop, sku, at_ms)
  local ids = {}
  for _, id in ipairs(sku.sales or {}) do
    local sale = current_sales.get(shop, id)
    if sale and sale.endsAtMs > (at_ms or now_ms) then ids[#ids + 1] = id end
  end
  return ids
end

-- The id of the sale that alone sells this SKU now, and its item for the SKU.
local function exclusive_sale_of(shop, key)
  -- No sale can follow an exclusive one until that has ended, so only the latest can be one.
  local ids = skus.get(shop, key).sales
  local id = ids and ids[#ids]
  local sale = id and current_sales.get(shop, id)
  local item = sale and sale.exclusive and not is_over(sale) and items_by_sale[sale][key]
  if item then return id, item end
  return nil
end

-- Likewise, of the sale in which units of this SKU count if the order takes them now.
local function sale_for(shop, order, key)
  local id = order.about.sale
  local sale = id and sales.get(shop, id)
  local item = sale and items_by_sale[sale][key]
  -- A paid order can still swap a size when its sale is over, and then takes an ordinary line.
  if item and not (order.status == "paid" and is_over(sale)) then return id, item end
  return exclusive_sale_of(shop, key)
end

-- Keeps the quota and the buyer's allowance in step with one line of an order.
local function count_in_sale(step, order, line, sold_change, paid_change)
  local sale = line.sale and sales.get(step.shop, line.sale)
  if not sale then return end
  local item = items_by_sale[sale][line.sku]
  item.sold, item.paid, sale.version = item.sold + sold_change, item.paid + paid_change, sale.version + 1
  sales.put(step.shop, line.sale, sale)
  -- See `PackedCount` in log.ts.
  local count = { line.sale, line.sku, sold_change, paid_change, item.sold, nil }
  if step.counts then step.counts[#step.counts + 1] = count else step.counts = { count } end
  if sold_change == 0 or not has_allowance(sale, order) then return end

  local allowances, buyer = allowances_in[line.sale], buyer_of(order)
  count[6] = allowances.get(step.shop, buyer)
  local units = (count[6] or 0) + sold_change
  allowances.put(step.shop, buyer, units > 0 and units or 0)
end
