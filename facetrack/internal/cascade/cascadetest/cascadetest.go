// Package cascadetest holds small cascades for tests.
package cascadetest

// Tiny has one tree of two nodes, and an upright and a tilted feature.
const Tiny = `<?xml version="1.0"?>
<!-- A licence ----- with dashes. -->
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType><featureType>HAAR</featureType>
  <height>20</height><width>20</width>
  <featureParams><maxCatCount>0</maxCatCount></featureParams>
  <stages><_>
    <stageThreshold>0.5</stageThreshold>
    <weakClassifiers><_>
      <internalNodes>0 1 0 4.3e-03 -1 -2 1 1.3e-02</internalNodes>
      <leafValues>0.1 0.9 0.2</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_><rects><_>2 7 16 4 -1.</_><_>2 9 16 2 2.</_></rects></_>
    <_><rects><_>8 4 3 6 -1.</_></rects><tilted>1</tilted></_></features>
</cascade>
</opencv_storage>
`

// TinyLBP has one stump on a local binary pattern.
const TinyLBP = `<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType><featureType>LBP</featureType>
  <height>24</height><width>24</width>
  <featureParams><maxCatCount>256</maxCatCount></featureParams>
  <stages><_>
    <stageThreshold>0.5</stageThreshold>
    <weakClassifiers><_>
      <internalNodes>0 -1 0 -1 0 255 -256 2147483647 -2147483648 1 7</internalNodes>
      <leafValues>0.9 -0.6</leafValues></_></weakClassifiers></_></stages>
  <features><_><rect>3 0 5 8</rect></_></features>
</cascade>
</opencv_storage>
`
