<?xml version="1.0"?>
<!-- A toy cascade for tests. It finds a bright spot a third as wide as its window, on a dark ground. -->
<opencv_storage>
<cascade type_id="opencv-cascade-classifier">
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>18</height>
  <width>18</width>
  <featureParams><maxCatCount>0</maxCatCount></featureParams>
  <stages>
    <_>
      <stageThreshold>0.5</stageThreshold>
      <weakClassifiers>
        <_><internalNodes>0 -1 0 0.</internalNodes><leafValues>0. 1.</leafValues></_>
      </weakClassifiers>
    </_>
    <_>
      <stageThreshold>0.5</stageThreshold>
      <weakClassifiers>
        <_><internalNodes>0 -1 1 2.2</internalNodes><leafValues>0. 1.</leafValues></_>
      </weakClassifiers>
    </_>
  </stages>
  <features>
    <_><rects><_>0 6 18 6 -1.</_><_>6 6 6 6 3.</_></rects></_>
    <_><rects><_>0 0 18 18 -1.</_><_>6 6 6 6 9.</_></rects></_>
  </features>
</cascade>
</opencv_storage>
