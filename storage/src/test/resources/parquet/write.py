"""Writes the Parquet fixtures beside this file, with pyarrow as the independent writer."""
import datetime
import decimal
import pathlib

import pyarrow as pa
import pyarrow.parquet as pq

table = pa.table({
    "tags": [["a"], []],
    "target": ["007", "NULL"],
    "source": pa.array([7, 2**64 - 1], pa.uint64()),
    "place": [{"x": 1}, {"x": 2}],
    "calls": pa.array([3, None], pa.int16()),
    "share": pa.array([0, 0.25], pa.float32()),
    "amount": pa.array([decimal.Decimal("52.500"), decimal.Decimal("1.234")], pa.decimal128(9, 3)),
    "sent": [datetime.datetime(2019, 2, 14, 9, 30), datetime.datetime(2019, 2, 15)],
})
for codec in ("snappy", "zstd", "gzip", "lz4"):
    pq.write_table(table, pathlib.Path(__file__).with_name(f"{codec}.parquet"), compression=codec,
                   store_schema=False, use_deprecated_int96_timestamps=codec == "gzip")
